//! Sweeps, watching, and the server behind the tuning page.

mod changes;
mod knobs;
mod routes;
mod server;

use std::process::Stdio;

use hexsynth::{BuiltIn, Override, Preset};
pub use server::Server;

use crate::support::{Running, Sandbox, assert_mentions, quest_preset, wait_until};

#[test]
fn a_sweep_has_a_row_and_a_column_for_each_value() {
    let sandbox = Sandbox::new();
    let size = |varied: &str| {
        assert_mentions(&sandbox.run(&format!("sweep --seed 7 --cell-size 8 {varied}")), &["quest-7-sweep.png"]);
        let sheet = sandbox.image("quest-7-sweep.png");
        (sheet.width(), sheet.height())
    };
    let wide = size("--vary altitude.smoothing=0,3 --vary 'countries.separation=[9,12],[15,20],[25,30]'");
    let tall = size("--vary world.water=10,20,30 --vary altitude.smoothing=0,3");
    assert!(wide.0 > tall.0 && wide.1 < tall.1);
    sandbox.refuses("sweep --vary altitude.smothing=1,2", &["did you mean `smoothing`?"]);
    sandbox.refuses("sweep --vary countries.sides=2,30", &["with countries.sides=30", "do not fit"]);
}

#[test]
fn watching_follows_saves_and_outlives_a_broken_one() {
    let sandbox = Sandbox::new();
    sandbox.write("lib/base.toml", "extends = 'quest'").write("top.toml", "extends = 'lib/base.toml'");
    let log = std::fs::File::create(sandbox.path("log")).unwrap();
    let _watch = Running(
        sandbox
            .process("generate top.toml --seed 1 --style flat --watch")
            .stdout(Stdio::null())
            .stderr(log)
            .spawn()
            .unwrap(),
    );
    let picture_after = |runs: usize| {
        wait_until("it has run", || sandbox.text("log").matches("watching").count() >= runs);
        sandbox.read("top-1.png")
    };
    // As editors do, by replacing the file.
    let save =
        |text: &str| std::fs::rename(sandbox.write("swap", text).path("swap"), sandbox.path("lib/base.toml")).unwrap();
    let first = picture_after(1);
    save("extends = 'quest'\nworld.watr = 60");
    assert_eq!(picture_after(2), first);
    assert_mentions(&sandbox.text("log"), &["did you mean `water`?"]);
    save("extends = 'quest'\nworld.water = 60");
    assert_ne!(picture_after(3), first);
}

#[test]
fn a_written_setting_means_what_the_override_does() {
    let texts = [
        BuiltIn::named("quest").unwrap().toml(),
        "version = 2\nextends = 'quest'",
        "version = 2\nextends = 'quest'\nunit = [{ name = 'orc' }]\nAltitude.blob-size = 5\nterrain.sea.color = '#000'",
    ];
    let settings = [
        "altitude.blob_size=30",
        "world.water=12.5",
        "terrain.sea.color=#123456",
        "unit.town.independent.plains=2",
        "countries.separation=9,12",
        "unit.orc.start_with=1",
    ];
    for text in texts {
        let written = settings
            .iter()
            .fold(text.to_owned(), |text, setting| setting.parse::<Override>().unwrap().write_into(&text).unwrap());
        assert_eq!(Preset::from_toml(&written).unwrap(), quest_preset(&settings), "{written}");
        assert_eq!(written.matches("# ").count(), text.matches("# ").count());
    }
}
