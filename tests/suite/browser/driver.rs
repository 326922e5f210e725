//! Works Chromium through WebDriver, with real mouse and key events.

use std::cell::Cell;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};

use crate::support::{Running, local_client, wait_until};

// How WebDriver spells the keys that have no character.
pub const BACKSPACE: char = '\u{e003}';
pub const TAB: char = '\u{e004}';
pub const ENTER: char = '\u{e007}';
pub const CONTROL: char = '\u{e009}';
pub const ESCAPE: char = '\u{e00c}';
pub const END: char = '\u{e010}';
pub const LEFT: char = '\u{e012}';
pub const RIGHT: char = '\u{e014}';
pub const DOWN: char = '\u{e015}';

/// The size of the page: that of a small laptop.
const VIEWPORT: [u32; 2] = [1280, 720];

/// From the top left of the page.
pub type Pixel = [f64; 2];

pub struct Browser {
    session: String,
    pointer: Cell<Pixel>,
    is_pressed: Cell<bool>,
    _driver: Running,
}

/// ChromeDriver and its port. It exits if the port that it chose is taken on its other address, so that is tried again.
fn start_driver() -> (Running, String) {
    const TRIES: usize = 3;
    let mut said = String::new();
    for _ in 0..TRIES {
        let driver = Command::new("chromedriver").arg("--port=0").stdout(Stdio::piped()).spawn();
        let mut driver = Running(driver.expect("chromedriver is on the PATH"));
        for line in BufReader::new(driver.0.stdout.as_mut().unwrap()).lines().map(Result::unwrap) {
            if let Some((_, port)) = line.split_once("successfully on port ") {
                return (driver, port.trim_end_matches('.').to_owned());
            }
            said += &format!("{line}\n");
        }
    }
    panic!("chromedriver did not start:\n{said}");
}

impl Browser {
    pub fn start(downloads: &Path) -> Self {
        let (driver, port) = start_driver();
        let mut flags = vec![
            "--headless",
            "--disable-gpu",
            "--no-first-run",
            "--disable-background-networking",
            "--disable-component-update",
        ];
        // Chromium will not start as root with its sandbox.
        if Command::new("id").arg("-u").output().is_ok_and(|id| id.stdout == b"0\n") {
            flags.push("--no-sandbox");
        }
        let preferences = json!({
            "download.default_directory": downloads,
            "profile.default_content_setting_values.automatic_downloads": 1,
        });
        let options = json!({ "goog:chromeOptions": { "args": flags, "prefs": preferences } });
        let mut browser = Self {
            session: format!("http://127.0.0.1:{port}/session"),
            pointer: Cell::default(),
            is_pressed: Cell::default(),
            _driver: driver,
        };
        let session = browser.post("", json!({ "capabilities": { "alwaysMatch": options } }));
        browser.session += &format!("/{}", session["sessionId"].as_str().unwrap());
        let [width, height] = VIEWPORT;
        let with_frame = format!("{{ width: {width}, height: {height} + outerHeight - innerHeight }}");
        browser.post("/window/rect", browser.value(&with_frame));
        browser
    }

    fn get(&self, path: &str) -> Value {
        let mut response = local_client().get(format!("{}{path}", self.session)).call().unwrap();
        response.body_mut().read_json::<Value>().unwrap()["value"].take()
    }

    #[track_caller]
    fn post(&self, path: &str, body: Value) -> Value {
        let mut response = local_client().post(format!("{}{path}", self.session)).send_json(body).unwrap();
        let mut reply: Value = response.body_mut().with_config().limit(u64::MAX).read_json().unwrap();
        assert!(response.status().is_success(), "{path}: {reply}");
        reply["value"].take()
    }

    pub fn go_to(&self, address: &str) {
        self.post("/url", json!({ "url": address }));
    }

    pub fn reload(&self) {
        self.post("/refresh", json!({}));
    }

    /// Goes to a new tab, and returns the handle of the one that it left.
    pub fn open_tab(&self) -> Value {
        let left = self.get("/window");
        self.go_to_tab(&self.post("/window/new", json!({ "type": "tab" }))["handle"]);
        left
    }

    pub fn go_to_tab(&self, handle: &Value) {
        self.post("/window", json!({ "handle": handle }));
    }

    /// The value of a JavaScript expression, in which `$` finds an element and `$$` all that match.
    #[track_caller]
    pub fn value(&self, expression: &str) -> Value {
        let script = format!(
            "const $ = (query) => document.querySelector(query), $$ = (query) => [...document.querySelectorAll(query)];
             return {expression}"
        );
        self.post("/execute/sync", json!({ "script": script, "args": [] }))
    }

    #[track_caller]
    pub fn string(&self, expression: &str) -> String {
        self.value(expression).as_str().unwrap().to_owned()
    }

    #[track_caller]
    pub fn words_in(&self, query: &str) -> String {
        self.string(&format!("$({query:?}).textContent"))
    }

    #[track_caller]
    pub fn holds(&self, condition: &str) -> bool {
        self.value(&format!("Boolean({condition})")) == true
    }

    #[track_caller]
    pub fn wait_for(&self, condition: &str) {
        wait_until(condition, || self.holds(condition));
    }

    /// The left, top, width and height of an element.
    #[track_caller]
    pub fn box_of(&self, query: &str) -> [f64; 4] {
        let expression =
            format!("['x', 'y', 'width', 'height'].map((key) => $({query:?}).getBoundingClientRect()[key])");
        serde_json::from_value(self.value(&expression)).unwrap()
    }

    /// Scrolls to an element, and finds its middle.
    #[track_caller]
    pub fn middle_of(&self, query: &str) -> Pixel {
        self.value(&format!("$({query:?}).scrollIntoView({{ block: 'nearest' }})"));
        let [left, top, width, height] = self.box_of(query);
        [left + width / 2.0, top + height / 2.0]
    }

    /// WebDriver's own actions forget the button between calls, so a slider could not be held while a test looks.
    fn mouse(&self, kind: &str) {
        let [x, y] = self.pointer.get();
        let is_down = self.is_pressed.get();
        let button = if is_down || kind == "mouseReleased" { "left" } else { "none" };
        let event =
            json!({ "type": kind, "x": x, "y": y, "button": button, "buttons": u8::from(is_down), "clickCount": 1 });
        self.post("/goog/cdp/execute", json!({ "cmd": "Input.dispatchMouseEvent", "params": event }));
    }

    pub fn move_to(&self, pixel: Pixel) {
        self.pointer.set(pixel.map(f64::round));
        self.mouse("mouseMoved");
    }

    pub fn press_at(&self, pixel: Pixel) {
        self.move_to(pixel);
        self.is_pressed.set(true);
        self.mouse("mousePressed");
    }

    pub fn release(&self) {
        self.is_pressed.set(false);
        self.mouse("mouseReleased");
    }

    /// Presses at the first pixel, moves through the others, and lets go.
    pub fn drag(&self, way: &[Pixel]) {
        self.press_at(way[0]);
        way[1..].iter().for_each(|&pixel| self.move_to(pixel));
        self.release();
    }

    #[track_caller]
    pub fn click(&self, query: &str) {
        self.drag(&[self.middle_of(query)]);
    }

    pub fn scroll_at(&self, [x, y]: Pixel, down: i32) {
        let scroll = json!({ "type": "scroll", "x": x as i32, "y": y as i32, "deltaX": 0, "deltaY": down });
        self.post("/actions", json!({ "actions": [{ "type": "wheel", "id": "wheel", "actions": [scroll] }] }));
    }

    /// Types into whatever has the focus. [`CONTROL`] is held down for the key after it.
    pub fn press(&self, keys: &str) {
        let mut actions = Vec::new();
        let mut held = Vec::new();
        for key in keys.chars() {
            actions.push(json!({ "type": "keyDown", "value": key }));
            held.push(key);
            if key != CONTROL {
                actions.extend(held.drain(..).rev().map(|key| json!({ "type": "keyUp", "value": key })));
            }
        }
        self.post("/actions", json!({ "actions": [{ "type": "key", "id": "keys", "actions": actions }] }));
    }

    /// Picks the option of a list that has these words.
    #[track_caller]
    pub fn choose(&self, query: &str, words: &str) {
        let option = self.value(&format!("[...$({query:?}).options].find((option) => option.text == {words:?})"));
        let id = option.as_object().expect(words).values().next().unwrap().as_str().unwrap();
        self.post(&format!("/element/{id}/click"), json!({}));
    }

    pub fn screenshot(&self, name: &str) {
        let Some(folder) = std::env::var_os("HEXSYNTH_SCREENSHOTS") else { return };
        let png = BASE64_STANDARD.decode(self.get("/screenshot").as_str().unwrap()).unwrap();
        std::fs::write(Path::new(&folder).join(name), png).unwrap();
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        _ = local_client().delete(&self.session).call();
    }
}
