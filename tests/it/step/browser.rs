//! Headless Chromium, driven through its DevTools protocol on a pipe. All tests share one, and take turns.

use serde_json::{Value, json};
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};

/// Chromium reads descriptor 3 and writes descriptor 4, and ends when they are closed, as they are when the tests end. No
/// name resolves, so it reaches nothing but the page.
const START: &str = r#"profile=$(mktemp -d); exec 3<&0 4>&1 >/dev/null 2>&1
    "$0" --headless --no-sandbox --disable-gpu --no-first-run --disable-background-networking --disable-component-update \
    --host-resolver-rules='MAP * ~NOTFOUND, EXCLUDE 127.0.0.1' --user-data-dir="$profile" --remote-debugging-pipe
    rm -rf "$profile""#;

/// Whether a page of the book has loaded, or that of the stepper has no command in progress.
const IS_IDLE: &str =
    "location.protocol === 'file:' ? document.readyState === 'complete' : document.body?.ariaBusy === 'false'";

/// The milliseconds after which a condition is given up on.
const PATIENCE: u32 = 120_000;

static CHROMIUM: LazyLock<Option<Mutex<Chromium>>> = LazyLock::new(|| Chromium::start().map(Mutex::new));

struct Chromium {
    process: Child,
    answers: BufReader<ChildStdout>,
    last_id: u64,
}

impl Chromium {
    fn start() -> Option<Chromium> {
        let program = ["chromium", "chromium-browser", "google-chrome"].iter().find_map(|name| which::which(name).ok());
        let mut command = Command::new("sh");
        command.args(["-c", START]).arg(program?).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut process = command.spawn().ok()?;
        Some(Chromium { answers: BufReader::new(process.stdout.take()?), process, last_id: 0 })
    }
}

/// One test's tabs, which share nothing with another's. When it ends, no script may have thrown, and the browser may
/// have logged nothing.
pub struct Browser {
    chromium: MutexGuard<'static, Chromium>,
    context: Value,
    /// The tab that is acted on.
    pub tab: Option<Value>,
    complaints: Vec<Value>,
}

impl Browser {
    /// A browser that shows `address`, unless Chromium is not installed.
    pub fn open(address: &str) -> Option<Browser> {
        let chromium = CHROMIUM.as_ref()?.lock().unwrap_or_else(PoisonError::into_inner);
        let mut browser = Browser { chromium, context: Value::Null, tab: None, complaints: Vec::new() };
        browser.context = browser.call("Target.createBrowserContext", json!({}))["browserContextId"].take();
        browser.open_tab(address);
        Some(browser)
    }

    /// Opens another tab, and acts on that from now on.
    pub fn open_tab(&mut self, address: &str) {
        self.tab = None;
        let window = json!({"url": "about:blank", "browserContextId": self.context, "newWindow": true});
        let target = self.call("Target.createTarget", window)["targetId"].take();
        let mut attached = self.call("Target.attachToTarget", json!({"targetId": target, "flatten": true}));
        self.tab = Some(attached["sessionId"].take());
        for domain in ["Runtime", "Log", "Page"] {
            self.call(&format!("{domain}.enable"), json!({}));
        }
        self.call("Emulation.setFocusEmulationEnabled", json!({"enabled": true}));
        self.resize(1280, 800);
        self.visit(address);
    }

    /// Loads a page in this tab, afresh even if it is there.
    pub fn visit(&mut self, address: &str) {
        self.call("Page.navigate", json!({"url": address}));
        self.wait_for(IS_IDLE);
    }

    pub fn resize(&mut self, width: u32, height: u32) {
        let size = json!({"width": width, "height": height, "deviceScaleFactor": 1, "mobile": false});
        self.call("Emulation.setDeviceMetricsOverride", size);
    }

    fn call(&mut self, method: &str, params: Value) -> Value {
        let Chromium { process, answers, last_id } = &mut *self.chromium;
        *last_id += 1;
        let mut request = json!({"id": last_id, "method": method, "params": params});
        self.tab.iter().for_each(|session| request["sessionId"] = session.clone());
        process.stdin.as_mut().unwrap().write_all(format!("{request}\0").as_bytes()).unwrap();
        loop {
            let bytes = answers.split(0).next().expect("Chromium has ended").unwrap();
            let mut message: Value = serde_json::from_slice(&bytes).unwrap();
            assert!(message["method"] != "Page.javascriptDialogOpening", "markup has run: {message}");
            if message["id"] == *last_id {
                assert!(message["error"].is_null(), "{request}: {message}");
                return message["result"].take();
            } else if message["method"] == "Runtime.exceptionThrown" || message["method"] == "Log.entryAdded" {
                self.complaints.push(message);
            }
        }
    }

    pub fn evaluate(&mut self, script: &str) -> Value {
        let mut answer =
            self.call("Runtime.evaluate", json!({"expression": script, "returnByValue": true, "awaitPromise": true}));
        assert!(answer["exceptionDetails"].is_null(), "{script}: {answer}\n{:?}", self.complaints);
        answer["result"]["value"].take()
    }

    /// Waits until a script's value is true.
    pub fn wait_for(&mut self, condition: &str) {
        self.evaluate(&format!(
            "new Promise((done, fail) => {{ setTimeout(fail, {PATIENCE}, 'it is never true'); \
             (function poll() {{ ({condition}) ? done() : setTimeout(poll, 10) }})() }})"
        ));
    }

    /// Waits until an element has `part` in its text.
    pub fn wait_for_text(&mut self, selector: &str, part: &str) {
        self.wait_for(&format!("document.querySelector({selector:?})?.textContent.includes({part:?})"));
    }

    /// The text of each element that `selector` finds, joined by `|`.
    pub fn text(&mut self, selector: &str) -> String {
        let script = format!("[...document.querySelectorAll({selector:?})].map(it => it.textContent).join('|')");
        self.evaluate(&script).as_str().unwrap().into()
    }

    pub fn count(&mut self, selector: &str) -> u64 {
        self.evaluate(&format!("document.querySelectorAll({selector:?}).length")).as_u64().unwrap()
    }

    /// A property of the first element that `selector` finds.
    pub fn property(&mut self, selector: &str, name: &str) -> Value {
        self.evaluate(&format!("document.querySelector({selector:?}).{name}"))
    }

    /// Presses a key, and does not wait for its effect.
    pub fn tap(&mut self, key: &str) {
        let code = if key == "Escape" { 27 } else { 0 };
        self.call("Input.dispatchKeyEvent", json!({"type": "keyDown", "key": key, "windowsVirtualKeyCode": code}));
    }

    /// Presses each of the keys, which are joined by spaces.
    pub fn press(&mut self, keys: &str) {
        for key in keys.split(' ') {
            self.tap(key);
            self.wait_for(IS_IDLE);
        }
    }

    /// Types into whatever has the focus.
    pub fn write(&mut self, text: &str) {
        self.call("Input.insertText", json!({"text": text}));
    }

    /// Types into whatever has the focus, enters that, and leaves it.
    pub fn enter(&mut self, text: &str) {
        self.write(text);
        self.press("Enter Escape");
    }

    /// Gives commands in the page's box.
    pub fn command(&mut self, commands: &[&str]) {
        for command in commands {
            self.press("/");
            self.enter(command);
        }
    }

    /// The point so far along the width of an element, which is brought into view and must not be behind another.
    fn point(&mut self, selector: &str, along: f64) -> [f64; 2] {
        let place = self.evaluate(&format!(
            "(it => {{ it.scrollIntoView({{block: 'center', inline: 'nearest'}}); const box = it.getBoundingClientRect(); \
             const place = [box.x + box.width * {along}, box.y + box.height / 2]; \
             return it.contains(document.elementFromPoint(...place)) && place }})(document.querySelector({selector:?}))"
        ));
        serde_json::from_value(place).unwrap_or_else(|_| panic!("{selector} cannot be reached"))
    }

    fn mouse(&mut self, kind: &str, [x, y]: [f64; 2], count: u32) {
        let buttons = u8::from(kind != "mouseReleased");
        let event = json!({"type": kind, "x": x, "y": y, "button": "left", "buttons": buttons, "clickCount": count});
        self.call("Input.dispatchMouseEvent", event);
    }

    /// Clicks an element so many times, so far along its width.
    pub fn click_at(&mut self, selector: &str, along: f64, times: u32) {
        let point = self.point(selector, along);
        for count in 1..=times {
            self.mouse("mousePressed", point, count);
            self.mouse("mouseReleased", point, count);
            self.wait_for(IS_IDLE);
        }
    }

    pub fn click(&mut self, selector: &str) {
        self.click_at(selector, 0.1, 1);
    }

    /// Drags an element to the right.
    pub fn drag(&mut self, selector: &str, distance: f64) {
        let [x, y] = self.point(selector, 0.5);
        for (kind, x) in [("mousePressed", x), ("mouseMoved", x + distance), ("mouseReleased", x + distance)] {
            self.mouse(kind, [x, y], 1);
        }
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        self.tab = None;
        self.call("Target.disposeBrowserContext", json!({"browserContextId": self.context}));
        assert!(std::thread::panicking() || self.complaints.is_empty(), "{:?}", self.complaints);
    }
}
