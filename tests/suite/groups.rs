//! Groups of terrains, and free properties.

use hexsynth::{Preset, Property, World};

use crate::support::{assert_mentions, json_of, world_of};

fn quest_with(settings: &str) -> String {
    format!("version = 2\nextends = \"quest\"\n{settings}")
}

fn refusal(settings: &str) -> String {
    Preset::from_toml(&quest_with(settings)).unwrap_err().to_string()
}

#[test]
fn a_group_gives_the_world_that_its_members_give() {
    let rest = "[[adjacency]]\nname = 'shore'\nterrain = 'plains'\nborder = 'beach'\nnext_to =";
    let grouped = format!(
        "groups = {{ Wet-Land = ['swamp', 'forest'], dry = ['swamp', 'forest', 'plains', 'desert'], water = ['sea', 'shallows'] }}
        [[unit]]\nname = 'hut'\nindependent = {{ '*' = 1, dry = 5, wet_land = 20, swamp = 0, water = 0 }}\n{rest} 'water'"
    );
    let spelled_out = format!(
        "[[unit]]\nname = 'hut'\nindependent = {{ mountains = 1, ice = 1, plains = 5, desert = 5, forest = 20 }}
        {rest} ['sea', 'shallows']"
    );
    let [grouped, spelled_out] = [grouped, spelled_out].map(|settings| world_of(&quest_with(&settings), 3));
    assert_eq!(grouped.units(), spelled_out.units());
    assert!(grouped.borders().eq(spelled_out.borders()));
    assert_eq!(World::from_json(json_of(&grouped).as_bytes()).unwrap(), grouped);
}

#[test]
fn a_mistake_in_a_group_is_named() {
    assert_mentions(&refusal("groups.water = ['see']"), &["unknown terrain `see`", "did you mean `sea`"]);
    assert_mentions(&refusal("groups.sea = ['shallows']"), &["cannot be called `sea`"]);
    assert_mentions(&refusal("groups = { a = ['sea'], b = ['a'] }"), &["cannot hold the group `a`"]);
    assert_mentions(&refusal("groups.water = ['sea']\nworld.edge = 'water'"), &["is a group", "takes one terrain"]);
    assert_mentions(&refusal("groups.water = ['sea']\nrivers.source.watter = 1"), &["did you mean `water`"]);
    let rivals = "groups = { a = ['sea', 'ice'], b = ['sea', 'swamp'] }\nrivers.source = { a = 1, b = 2";
    assert_mentions(&refusal(&format!("{rivals} }}")), &["both give `sea` a value", "an entry of its own"]);
    assert!(Preset::from_toml(&quest_with(&format!("{rivals}, sea = 0 }}"))).is_ok());
}

#[test]
fn properties_reach_the_library_the_scenario_and_the_exports() {
    let settings = "terrain.forest.properties = { move_cost = 2, cover = 0.25, note = '=<dark>', liquid = true }
        terrain.sea.properties.Move-Cost = -1
        unit.town.properties.income = 7";
    let world = world_of(&quest_with(settings), 3);
    assert_eq!(world.units(), world_of(&quest_with(""), 3).units());
    let forest = world.tiles().find(|tile| tile.terrain().name == "forest").unwrap();
    assert_eq!(forest.property("Move cost"), Some(Property::Number(2.0)));

    let json = json_of(&world);
    assert_eq!(World::from_json(json.as_bytes()).unwrap(), world);
    let scenario: serde_json::Value = serde_json::from_str(&json).unwrap();
    assert_eq!(scenario["properties"]["terrain"]["forest"]["cover"], 0.25);
    assert_eq!(scenario["properties"]["unit"]["town"]["income"], 7);

    let mut csv = Vec::new();
    world.write_csv(&mut csv).unwrap();
    let headings = "property:Move-Cost,property:note,unit_property:income\n";
    assert_mentions(&String::from_utf8(csv).unwrap(), &[headings, ",0.25,true,2,'=<dark>,", ",-1,,\n", ",7\n"]);

    let mut tmx = Vec::new();
    world.write_tmx(&mut tmx, "tiles.png").unwrap();
    let written = [
        r#"name="cover" type="float" value="0.25""#,
        r#"name="property:liquid" type="bool" value="true""#,
        r#"name="income" type="int" value="7""#,
        "=&lt;dark&gt;",
    ];
    assert_mentions(&String::from_utf8(tmx).unwrap(), &written);
    assert_mentions(&refusal("terrain.sea.properties.yield = [1, 2]"), &["terrain.sea.properties.yield", "a number"]);
}
