//! The scenario file.

use serde_json::{Value, json};

use crate::support::{Sandbox, json_of, quest};

fn edited(edit: impl FnOnce(&mut Value)) -> String {
    let mut scenario: Value = serde_json::from_str(&json_of(&quest(7, &[]))).unwrap();
    edit(&mut scenario);
    scenario.to_string()
}

#[test]
fn the_fixed_fields_are_as_documented() {
    let text = json_of(&quest(u64::MAX, &[]));
    let scenario: Value = serde_json::from_str(&text).unwrap();
    assert_eq!((&scenario["format"], &scenario["version"]), (&json!("hexsynth-scenario"), &json!(1)));
    assert_eq!(scenario["seed"], "18446744073709551615");
    assert_eq!(scenario["map"], json!({ "width": 60, "height": 30, "shape": "hexagon" }));
    assert_eq!(scenario["layers"]["terrain"][0][0], -1);
    let has_own_line = |item: &Value| text.contains(&format!("  {item},\n"));
    assert!(
        [&scenario["units"][5], &scenario["borders"]["river"][9], &scenario["links"]["road"][9]]
            .into_iter()
            .all(has_own_line)
    );
}

#[test]
fn a_damaged_scenario_is_refused_with_the_cause() {
    let whole = json_of(&quest(7, &[]));
    let cases = [
        (whole[..whole.len() / 2].to_owned(), "truncated"),
        (String::new(), "empty"),
        ("{}".to_owned(), "not a scenario"),
        (edited(|scenario| scenario["version"] = json!(2)), "version 2, and this hexsynth reads version 1; upgrade"),
        (edited(|scenario| scenario["layers"]["terrain"][9][9] = json!(99)), "`layers.terrain` cannot be 99 at [9, 9]"),
        (edited(|scenario| scenario["links"]["road"][3] = json!([0])), "row 3 of `links.road` has 1 cells"),
        (edited(|scenario| scenario["units"][2]["at"] = json!([-4, 900])), "`units[2]` is at [-4, 900], outside"),
        (edited(|scenario| scenario["preset"]["world"]["width"] = json!(0)), "preset is damaged"),
    ];
    let sandbox = Sandbox::new();
    for (text, cause) in cases {
        sandbox.write("bad.json", text).refuses("check bad.json", &["bad.json", cause]);
        sandbox.refuses("render bad.json", &[cause]);
    }
}

#[test]
fn check_refuses_a_scenario_that_breaks_a_guarantee() {
    let sandbox = Sandbox::new();
    sandbox.write("edited.json", edited(|scenario| scenario["links"]["road"][9][30] = json!(63)));
    sandbox.refuses("check edited.json", &["a road is marked in only one"]);
}

#[test]
fn a_scenario_or_a_picture_makes_its_world_again() {
    let sandbox = Sandbox::new();
    sandbox.run("generate --seed 'long winter' --sides 3 --set world.water=40 --cell-size 8 --out first");
    let names = sandbox.list("first");
    for (name, folder) in names.iter().zip(["from-json", "from-png"]) {
        sandbox.run(&format!("generate first/{name} --format json --out {folder}"));
        assert_eq!(sandbox.text(&format!("{folder}/{}", names[0])), sandbox.text(&format!("first/{}", names[0])));
    }
}
