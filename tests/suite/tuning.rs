//! Sweeps, watching, and the server behind the tuning page.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use hexsynth::{BuiltIn, Override, Preset};
use serde_json::{Value, json};

use crate::support::{Running, Sandbox, assert_mentions, local_client, quest_preset, wait_until};

#[test]
fn a_sweep_has_a_row_and_a_column_for_each_value() {
    let sandbox = Sandbox::new();
    let size = |varied: &str| {
        assert_mentions(&sandbox.run(&format!("sweep --seed 7 --cell-size 8 {varied}")), &["quest-7-sweep.png"]);
        image::image_dimensions(sandbox.path("quest-7-sweep.png")).unwrap()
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

/// A running `tune`.
pub struct Server {
    pub address: String,
    _process: Running,
}

impl Server {
    pub fn start(sandbox: &Sandbox, preset: &str) -> Self {
        let mut process = Running(
            sandbox
                .process(&format!("tune {preset} --port 0"))
                .stdout(Stdio::piped())
                .stderr(Stdio::null())
                .spawn()
                .unwrap(),
        );
        let address = BufReader::new(process.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Self { address, _process: process }
    }

    fn file(&self) -> Value {
        local_client().get(format!("{}api/file", self.address)).call().unwrap().body_mut().read_json().unwrap()
    }

    fn save(&self, text: &str, revision: &Value) -> u16 {
        local_client()
            .put(format!("{}api/file", self.address))
            .send_json(json!({ "text": text, "revision": revision }))
            .unwrap()
            .status()
            .as_u16()
    }

    fn preview(&self, text: &str, settings: &[String]) -> Value {
        let request =
            json!({ "text": text, "settings": settings, "seed": "1", "style": "flat", "view": "map", "width": 200 });
        local_client()
            .post(format!("{}api/preview", self.address))
            .send_json(request)
            .unwrap()
            .body_mut()
            .read_json()
            .unwrap()
    }
}

#[test]
fn the_server_answers_only_its_own_page() {
    let sandbox = Sandbox::new();
    let server = Server::start(&sandbox, "quest");
    assert!(server.address.starts_with("http://127.0.0.1:"));
    let status = |name: &str, value: &str| {
        local_client().get(&server.address).header(name, value).call().unwrap().status().as_u16()
    };
    assert_eq!(status("Origin", server.address.trim_end_matches('/')), 200);
    assert_eq!(
        [status("Origin", "http://site.example"), status("Origin", "null"), status("Host", "site.example")],
        [403; 3]
    );
}

#[test]
fn text_from_the_page_reaches_only_the_presets_own_files() {
    let sandbox = Sandbox::new();
    sandbox
        .write("base.toml", "extends = 'quest'")
        .write("top.toml", "extends = 'base.toml'")
        .write("other.toml", "secret");
    let server = Server::start(&sandbox, "top.toml");
    assert_eq!(server.preview("extends = 'base.toml'", &[])["mistakes"], json!([]));
    let refusal = server.preview("\nextends = 'other.toml'", &[]);
    assert_eq!(refusal["mistakes"][0]["line"], 2);
    assert!(refusal.to_string().contains("only the files") && !refusal.to_string().contains("secret"));
}

#[test]
fn every_slider_leaves_a_valid_preset_and_stays_where_it_is_put() {
    let sandbox = Sandbox::new();
    let (server, text) = (Server::start(&sandbox, "quest"), "extends = 'quest'");
    let knobs = server.preview(text, &[])["knobs"].take();
    assert!(knobs.as_array().unwrap().len() > 25);
    for (index, knob) in knobs.as_array().unwrap().iter().enumerate() {
        let value = knob["value"].as_f64().unwrap().floor().max(2.0) - 1.0;
        let settings: Vec<[String; 2]> = serde_json::from_value(knob["settings"].clone()).unwrap();
        let moved = server.preview(
            text,
            &settings.iter().map(|[before, after]| format!("{before}{value}{after}")).collect::<Vec<_>>(),
        );
        assert_eq!((&moved["mistakes"], &moved["knobs"][index]["value"]), (&json!([]), &json!(value)), "{knob}");
    }
}

#[test]
fn saving_keeps_the_files_form_and_never_overwrites_an_edit() {
    let sandbox = Sandbox::new();
    sandbox.write("mine.toml", "\u{feff}extends = 'quest'\r\n");
    let server = Server::start(&sandbox, "mine.toml");
    assert_eq!(server.save("extends = 'quest'\n# new\n", &server.file()["revision"]), 200);
    assert_eq!(sandbox.text("mine.toml"), "\u{feff}extends = 'quest'\r\n# new\r\n");
    let revision = server.file()["revision"].take();
    sandbox.write("mine.toml", "# from an editor");
    assert_eq!([server.save("lost", &revision), server.save("lost", &Value::Null)], [409; 2]);
    assert_eq!((sandbox.text("mine.toml").as_str(), sandbox.list("").len()), ("# from an editor", 1));
}
