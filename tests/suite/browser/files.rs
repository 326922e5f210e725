//! The page, the file and the server, when one of them changes under the others.

use hexsynth::Cell;

use super::driver::{BACKSPACE, CONTROL, ENTER};
use super::studio::{FILE, QUEST, Studio};
use crate::support::{Sandbox, assert_mentions};

#[test]
#[ignore = "needs Chromium"]
fn a_reload_loses_nothing_and_brings_no_old_setting_back() {
    let sandbox = Sandbox::new();
    sandbox.write(FILE, QUEST);
    let studio = Studio::start(sandbox, "--set world.water=60");
    assert_eq!(studio.figure_of("Water"), 60.0);
    studio.type_number("Water", &format!("30{CONTROL}s"));
    let saved = studio.text();
    studio.click("#next");
    studio.slide("Smoothing", &[36.0]);
    studio.page.choose("#view", "political");
    studio.page.choose("#style", "parchment");
    let unsaved = studio.text();
    let map = studio.png_in("#map");

    studio.page.reload();
    assert_eq!([studio.text(), studio.seed()], [unsaved.as_str(), "2"]);
    assert_eq!(studio.page.string("location.search"), "?seed=2&view=political&style=parchment");
    assert!(studio.png_in("#map") == map);
    studio.click("#undo");
    assert_eq!(studio.text(), saved);

    let address = studio.page.string("location.href");
    studio.page.open_tab();
    studio.page.go_to(&address);
    assert_eq!([studio.text(), studio.seed()], [saved.as_str(), "2"]);
    assert_eq!(studio.page.string("$('#view').value + ' ' + $('#style').value"), "political parchment");
}

#[test]
#[ignore = "needs Chromium"]
fn the_tip_tells_of_the_world_that_its_own_tab_shows() {
    let studio = Studio::of(QUEST);
    let cell = Cell::new(30, 15);
    let check_tip = || {
        let world = studio.world();
        let tile = world.tile(cell).unwrap();
        let tip = studio.tip_at(&world, cell);
        assert_mentions(&tip, &[&tile.terrain().name, &format!("altitude {:.1}", tile.altitude())]);
        tip
    };
    let first = check_tip();
    // The pointer stays where it is.
    studio.press("]");
    studio.page.wait_for(&format!("$('#tip').textContent != {first:?}"));
    let second = studio.page.words_in("#tip");
    assert_eq!(check_tip(), second);

    let first_tab = studio.page.open_tab();
    studio.page.go_to(&format!("{}?seed=99", studio.server.address));
    assert_ne!(check_tip(), second);
    studio.page.go_to_tab(&first_tab);
    assert_eq!(check_tip(), second);
}

#[test]
#[ignore = "needs Chromium"]
fn while_the_text_is_broken_sliders_wait_and_saving_asks() {
    let studio = Studio::of(QUEST);
    studio.type_at_end("[oops");
    assert_mentions(&studio.page.words_in("#mistakes"), &["Line 3", "never closed"]);
    assert!(studio.page.holds("$('#marks .wrong')"));
    studio.page.screenshot("mistakes.png");
    let broken = studio.text();
    studio.click("#show-knobs");
    studio.slide("Smoothing", &[36.0]);
    assert_eq!(studio.text(), broken);
    assert!(studio.page.holds("!$('#knobs-wait').hidden && $('#tools').disabled"));

    for (answer, in_file) in [("#question-no", QUEST), ("#question-yes", &broken)] {
        studio.page.press(&format!("{CONTROL}s"));
        studio.page.wait_for("$('#question').open");
        studio.click(answer);
        assert_eq!(studio.sandbox.text(FILE), in_file);
    }
    studio.type_at_end(&BACKSPACE.to_string().repeat(5));
    studio.click("#show-knobs");
    studio.slide("Smoothing", &[36.0]);
    assert_eq!(studio.figure_of("Smoothing"), 6.0);
}

#[test]
#[ignore = "needs Chromium"]
fn a_move_made_while_the_server_is_away_arrives_when_it_is_back() {
    let mut studio = Studio::of(QUEST);
    studio.server.stop();
    // The notice pushes the sliders down, so the thumb is looked for only after that.
    studio.page.wait_for("$('#notice-server')");
    let [x, y] = studio.thumb_of("Smoothing");
    studio.page.drag(&[[x, y], [x + 36.0, y]]);
    studio.page.wait_for("$('#notice-server') && $('body.busy')");
    studio.server.start_again(&studio.sandbox, FILE);
    studio.page.wait_for("!$('#notice-server')");
    assert_mentions(&studio.text(), &["smoothing = 6"]);
    assert_eq!(studio.seed(), "7");
    studio.save_and_compare();

    studio.server.stop();
    studio.server.start_again(&studio.sandbox, "duel");
    studio.page.wait_for("$('#notice-file')?.textContent.includes('my-duel.toml')");
    studio.click("#save");
    assert!(!studio.sandbox.path("my-duel.toml").exists());
    studio.click("#notice-file button:nth-of-type(2)");
    studio.click("#save");
    assert_eq!(studio.sandbox.text("my-duel.toml"), studio.sandbox.text(FILE));
}

#[test]
#[ignore = "needs Chromium"]
fn the_map_follows_a_preset_that_this_one_extends() {
    let sandbox = Sandbox::new();
    sandbox.write("base.toml", QUEST).write(FILE, "version = 2\nextends = 'base.toml'\n");
    let studio = Studio::start(sandbox, "");
    studio.sandbox.write("base.toml", format!("{QUEST}title = 'Flooded'\nworld.water = 70\n"));
    studio.page.wait_for("document.title.includes('Flooded')");
    assert_eq!(studio.figure_of("Water"), 70.0);
    studio.save_and_compare();
}

#[test]
#[ignore = "needs Chromium"]
fn an_editors_change_is_taken_up_and_never_overwritten_unasked() {
    let studio = Studio::of(QUEST);
    studio.sandbox.write(FILE, format!("{QUEST}title = 'From an editor'\n"));
    studio.page.wait_for("document.title.includes('From an editor')");
    studio.type_number("Water", &format!("41{ENTER}"));
    let mine = studio.text();
    studio.sandbox.write(FILE, QUEST);
    studio.click("#save");
    assert_mentions(&studio.page.words_in("#notice-file"), &["has changed on disk"]);
    studio.page.screenshot("conflict.png");
    assert_eq!(studio.sandbox.text(FILE), QUEST);

    studio.click("#notice-file button");
    assert_eq!(studio.text(), QUEST);
    studio.click("#undo");
    assert_eq!(studio.text(), mine);

    studio.sandbox.write(FILE, "# again\n");
    studio.page.wait_for("$('#notice-file')");
    studio.page.click("#notice-file button:nth-of-type(2)");
    studio.page.wait_for("$('#question').open");
    studio.click("#question-yes");
    assert_eq!(studio.sandbox.text(FILE), mine);
}
