//! Pages in real Chromium. These need `chromedriver` on the PATH: `cargo test browser -- --ignored`.
//! Set `HEXSYNTH_SCREENSHOTS` to a folder to see what they saw.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use base64::prelude::{BASE64_STANDARD, Engine};
use hexsynth::Cell;
use serde_json::{Value, json};

use crate::support::{Running, Sandbox, assert_mentions, local_client, wait_until, world_of};
use crate::tuning::Server;

/// A WebDriver session.
struct Browser {
    session: String,
    _driver: Running,
}

impl Browser {
    fn open(address: &str) -> Self {
        let driver = Command::new("chromedriver").arg("--port=0").stdout(Stdio::piped()).spawn();
        let mut driver = Running(driver.expect("chromedriver is on the PATH"));
        let mut lines = BufReader::new(driver.0.stdout.as_mut().unwrap()).lines().map(Result::unwrap);
        let port = lines
            .find_map(|line| Some(line.split_once("successfully on port ")?.1.trim_end_matches('.').to_owned()))
            .unwrap();
        let mut flags = vec![
            "--headless",
            "--disable-gpu",
            "--window-size=1500,1000",
            "--no-first-run",
            "--disable-background-networking",
            "--disable-component-update",
        ];
        // Chromium will not start as root with its sandbox.
        flags.extend(
            Command::new("id").arg("-u").output().is_ok_and(|id| id.stdout == b"0\n").then_some("--no-sandbox"),
        );
        let mut browser = Self { session: format!("http://127.0.0.1:{port}/session"), _driver: driver };
        let session =
            browser.post("", json!({ "capabilities": { "alwaysMatch": { "goog:chromeOptions": { "args": flags } } } }));
        browser.session += &format!("/{}", session["sessionId"].as_str().unwrap());
        browser.post("/url", json!({ "url": address }));
        browser
    }

    fn post(&self, path: &str, body: Value) -> Value {
        let mut response = local_client().post(format!("{}{path}", self.session)).send_json(body).unwrap();
        let mut reply: Value = response.body_mut().read_json().unwrap();
        assert!(response.status().is_success(), "{path}: {reply}");
        reply["value"].take()
    }

    /// The value of a JavaScript expression, in which `$` finds an element.
    fn value(&self, expression: &str) -> Value {
        self.post("/execute/sync", json!({ "script": format!("const $ = (query) => document.querySelector(query); return {expression}"), "args": [] }))
    }

    #[track_caller]
    fn wait_for(&self, condition: &str) {
        wait_until(condition, || self.value(&format!("Boolean({condition})")) == true);
    }

    /// Presses the mouse in the middle of an element, drags it to the `right`, and lets go.
    fn drag(&self, query: &str, right: i32) {
        let origin = self.value(&format!("($({query:?}).scrollIntoView({{ block: 'nearest' }}), $({query:?}))"));
        let actions = json!([
            { "type": "pointerMove", "origin": origin, "x": 0, "y": 0 }, { "type": "pointerDown", "button": 0 },
            { "type": "pointerMove", "origin": "pointer", "x": right, "y": 0, "duration": 100 }, { "type": "pointerUp", "button": 0 },
            { "type": "pointerMove", "origin": "pointer", "x": 1, "y": 0 },
        ]);
        self.post("/actions", json!({ "actions": [{ "type": "pointer", "id": "mouse", "actions": actions }] }));
    }

    fn click(&self, query: &str) {
        self.drag(query, 0);
    }

    fn type_into(&self, query: &str, text: &str) {
        let element = self.value(&format!("$({query:?})"));
        let id = element.as_object().unwrap().values().next().unwrap().as_str().unwrap();
        self.post(&format!("/element/{id}/value"), json!({ "text": text }));
    }

    fn screenshot(&self, name: &str) {
        let Some(folder) = std::env::var_os("HEXSYNTH_SCREENSHOTS") else { return };
        let reply: Value =
            local_client().get(format!("{}/screenshot", self.session)).call().unwrap().body_mut().read_json().unwrap();
        std::fs::write(
            std::path::Path::new(&folder).join(name),
            BASE64_STANDARD.decode(reply["value"].as_str().unwrap()).unwrap(),
        )
        .unwrap();
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        _ = local_client().delete(&self.session).call();
    }
}

#[test]
#[ignore = "needs Chromium"]
fn a_slider_changes_the_map_and_the_saved_file() {
    let sandbox = Sandbox::new();
    sandbox.run("init");
    let (before, server) = (sandbox.text("my-quest.toml"), Server::start(&sandbox, "my-quest.toml --seed 7"));
    let page = Browser::open(&server.address);
    page.wait_for("$('#map').naturalWidth && (window.first = $('#map').src)");
    page.drag("[id='altitude.smoothing']", -15);
    page.wait_for("$('#map').src != first && $('#text').value.includes('smoothing = 9 ')");
    page.click("#viewer");
    page.wait_for("$('#tip').textContent.includes('altitude')");
    page.screenshot("sliders.png");
    page.click("#save");
    page.wait_for("$('#status').textContent.endsWith('· saved')");
    assert_eq!(sandbox.text("my-quest.toml"), before.replace("smoothing = 3 ", "smoothing = 9 "));

    sandbox.write("my-quest.toml", "extends = 'quest'\ntitle = 'From an editor'\n");
    page.wait_for("document.title.includes('From an editor')");
    page.click("#show-editor");
    page.type_into("#text", "world.watr = 5");
    page.wait_for("$('#backdrop .wrong')?.dataset.message.includes('watr')");
    sandbox.write("my-quest.toml", "extends = 'quest'\n");
    page.click("#save");
    page.wait_for("!$('#reload').hidden");
    page.screenshot("errors.png");
    assert_eq!(sandbox.text("my-quest.toml"), "extends = 'quest'\n");
}

#[test]
#[ignore = "needs Chromium"]
fn markup_in_a_preset_stays_text_in_the_page() {
    let (sandbox, markup) = (Sandbox::new(), "<img src=x class=injected>");
    sandbox.write(
        "odd.toml",
        format!("title = '{markup}'\nrivers.source.'{markup}' = 1\n[[terrain]]\nname = '{markup}'\n"),
    );
    let server = Server::start(&sandbox, "odd.toml");
    let page = Browser::open(&server.address);
    page.wait_for("$('#map').naturalWidth");
    page.click("#viewer");
    page.click("#show-editor");
    page.type_into("#text", &format!("'{markup}' = 1"));
    page.wait_for(&format!("$('#mistakes').textContent.includes('{markup}')"));
    for part in ["#shares", "#knobs", "#tip", "title"] {
        assert_mentions(page.value(&format!("$('{part}').textContent")).as_str().unwrap(), &[markup]);
    }
    assert_eq!(page.value("$('.injected')"), Value::Null);
}

#[test]
#[ignore = "needs Chromium"]
fn a_click_on_a_hex_leads_to_its_entry() {
    let (sandbox, markup) = (Sandbox::new(), "<script>window.hacked = 1</script>");
    let preset = format!(
        "extends = 'hexcrawl'\ntitle = '{markup}'\nnamers.haunt = ['{markup}']\nnames.styles = []\n\
         stock.things.den.text = {{ name = '{markup}', note = '{markup}' }}"
    );
    sandbox.write("odd.toml", &preset).run("generate odd.toml --seed 7 --format html");
    let world = world_of(&preset, 7);
    let page = Browser::open(&format!("file://{}", sandbox.path("odd-7.html").display()));
    page.screenshot("gazetteer.png");
    let lair = world.units().iter().find(|unit| unit.name.as_deref() == Some(markup)).unwrap().at;
    for (cell, words) in [(lair, markup), (Cell::new(0, 0), "°C")] {
        page.click(&format!("#map a[href='#hex-{}-{}']", cell.col, cell.row));
        page.wait_for(&format!("$(':target b')?.textContent == '{},{}'", cell.col, cell.row));
        page.wait_for("$(':target').getBoundingClientRect().top < innerHeight");
        let terrain = &world.tile(cell).unwrap().terrain().name;
        assert_mentions(page.value("$(':target').textContent").as_str().unwrap(), &[words, terrain]);
    }
    page.click(":target a[href^='#wandering']");
    page.wait_for("$(':target ol')?.children.length == 6");
    assert_eq!(page.value("[$('h1').textContent, document.scripts.length]"), json!([markup, 0]));
    let is_dead = "(link) => !document.getElementById(link.getAttribute('href').slice(1))";
    assert_eq!(page.value(&format!("[...document.querySelectorAll('a')].filter({is_dead}).length")), 0);
}
