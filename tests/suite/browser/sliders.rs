//! The sliders and their number boxes.

use hexsynth::BuiltIn;

use super::driver::{BACKSPACE, CONTROL, ENTER, LEFT, RIGHT, TAB};
use super::studio::{FILE, QUEST, Studio};
use crate::support::assert_mentions;

#[test]
#[ignore = "needs Chromium"]
fn a_slider_changes_the_map_and_one_line_of_the_file() {
    let before = BuiltIn::named("quest").unwrap().toml();
    let studio = Studio::of(before);
    let first_map = studio.png_in("#map");
    studio.slide("Smoothing", &[30.0, 72.0]);
    assert!(studio.png_in("#map") != first_map);
    studio.save_and_compare();
    studio.page.screenshot("sliders.png");
    assert_eq!(studio.sandbox.text(FILE), before.replace("smoothing = 3 ", "smoothing = 9 "));
}

#[test]
#[ignore = "needs Chromium"]
fn a_slider_that_is_let_go_where_it_began_changes_nothing_and_follows_the_text() {
    let studio = Studio::of(QUEST);
    studio.slide("Smoothing", &[36.0]);
    let first_move = studio.text();
    let [x, y] = studio.thumb_of("Lowest mountains");
    studio.page.press_at([x, y]);
    studio.page.move_to([x - 50.0, y]);
    assert_ne!(studio.text(), first_move);
    studio.page.move_to([x, y]);
    studio.page.release();
    assert_eq!(studio.text(), first_move);
    studio.click("#undo");
    assert_eq!(studio.text(), QUEST);
    assert!(!studio.can_undo());

    let lower = ["desert", "plains", "forest"].map(|name| format!("{name}.altitude = [24, 80]\n")).concat();
    studio.type_at_end(&format!("[terrain]\n{lower}mountains.altitude = [80, 97]\n"));
    studio.click("#show-knobs");
    assert_eq!(studio.figure_of("Lowest mountains"), 80.0);
}

#[test]
#[ignore = "needs Chromium"]
fn a_slider_that_is_pushed_against_its_stop_twice_makes_one_step_and_keeps_to_its_own_ranges() {
    let studio = Studio::of(QUEST);
    studio.slide("Lowest shallows", &[20.0, 100.0]);
    assert_eq!(studio.figure_of("Lowest shallows"), 23.5);
    let pushed = studio.text();
    studio.slide("Lowest shallows", &[20.0, 100.0]);
    assert_eq!(studio.text(), pushed);

    studio.type_number("Shoreline", &format!("28{ENTER}"));
    let with_shore = studio.text();
    studio.slide("Lowest shallows", &[-30.0]);
    assert_eq!(studio.figure_of("Shoreline"), 28.0);
    assert!(studio.figure_of("Lowest shallows") < 15.0);
    for text in [with_shore.as_str(), &pushed, QUEST] {
        studio.click("#undo");
        assert_eq!(studio.text(), text);
    }
}

#[test]
#[ignore = "needs Chromium"]
fn a_number_can_be_typed_slowly_and_is_saved_at_once() {
    let studio = Studio::of(QUEST);
    studio.type_number("Water", "2");
    assert_mentions(&studio.text(), &["water = 2\n"]);
    studio.page.press("0");
    assert_eq!(studio.figure_of("Water"), 20.0);
    studio.press(&format!("{TAB}{CONTROL}z"));
    assert_eq!(studio.text(), QUEST);

    studio.type_number("Water", &format!("41{CONTROL}s"));
    studio.settle();
    assert_eq!(studio.page.words_in("#state"), "saved");
    assert_mentions(&studio.sandbox.text(FILE), &["water = 41\n"]);
}

#[test]
#[ignore = "needs Chromium"]
fn a_number_that_the_preset_forbids_is_refused() {
    let studio = Studio::of(QUEST);
    studio.type_number("Smoothing", &format!("500{ENTER}"));
    assert_eq!(studio.text(), QUEST);
    assert_mentions(&studio.page.words_in("#remark"), &["smoothing", "100"]);
    assert_eq!(studio.figure_of("Smoothing"), 3.0);
    studio.type_number("Smoothing", &format!("{BACKSPACE}{TAB}"));
    assert_eq!(studio.figure_of("Smoothing"), 3.0);
}

#[test]
#[ignore = "needs Chromium"]
fn each_arrow_key_is_one_step() {
    let studio = Studio::of(QUEST);
    studio.click(&studio.number_box("Smoothing"));
    studio.press(&format!("{TAB}{RIGHT}{RIGHT}{RIGHT}{LEFT}"));
    assert_eq!(studio.figure_of("Smoothing"), 5.0);
    studio.press(&format!("{CONTROL}z"));
    assert_eq!(studio.figure_of("Smoothing"), 6.0);
    studio.press(&format!("{CONTROL}y"));
    assert_eq!(studio.figure_of("Smoothing"), 5.0);
}

#[test]
#[ignore = "needs Chromium"]
fn a_drag_goes_on_while_other_sliders_come_to_life() {
    let studio = Studio::of("version = 2\nextends = 'continents'\n");
    let blob_size_is_idle = format!("$({:?}).disabled", studio.slider("Blob size"));
    assert!(studio.page.holds(&blob_size_is_idle));
    let [x, y] = studio.thumb_of("Blob weight");
    studio.page.press_at([x, y]);
    studio.page.move_to([x + 40.0, y]);
    let halfway = studio.figure_of("Blob weight");
    assert!(halfway > 0.0 && !studio.page.holds(&blob_size_is_idle));
    studio.page.move_to([x + 80.0, y]);
    studio.page.release();
    assert!(studio.figure_of("Blob weight") > halfway);
    assert_eq!(studio.thumb_of("Blob weight")[1], y);
    studio.save_and_compare();
    studio.page.screenshot("continents.png");
    studio.click("#undo");
    assert!(!studio.can_undo());
}

#[test]
#[ignore = "needs Chromium"]
fn range_sliders_agree_with_the_map_when_water_is_set() {
    let studio = Studio::of(QUEST);
    studio.type_number("Water", &format!("55{ENTER}"));
    assert_eq!(studio.figure_of("Shoreline"), 55.0);
    studio.slide("Lowest shallows", &[-40.0]);
    let sea = studio.figure_of("Lowest shallows");
    assert!(sea < 35.0);
    let metrics = studio.save_and_compare().metrics();
    assert!((100.0 * metrics.terrain["sea"] - sea).abs() < 0.5, "{metrics:?}");
    assert_mentions(&studio.page.words_in("#shares"), &[&format!("sea{:.0}%", 100.0 * metrics.terrain["sea"])]);
    assert_eq!(studio.figure_of("Water"), 55.0);
    let figures = studio.page.words_in("#metrics");
    assert!(figures.contains("Room fairness") && !figures.contains("Land fairness"), "{figures}");
}
