//! Headless Chromium, driven through its DevTools protocol on a pipe.

use serde_json::{Value, json};
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Command, Stdio};

/// Chromium reads descriptor 3 and writes descriptor 4. No name resolves, so it reaches nothing but the page.
const START: &str = r#"exec "$0" --headless --no-sandbox --disable-gpu --no-first-run --disable-background-networking \
    --host-resolver-rules='MAP * ~NOTFOUND, EXCLUDE 127.0.0.1' --window-size=1440,900 --user-data-dir="$1" \
    --remote-debugging-pipe about:blank 3<&0 4>&1 >/dev/null 2>&1"#;

/// Settles when the page has no command in progress.
const IDLE: &str =
    "new Promise(function poll(done) { document.body?.ariaBusy === 'false' ? done() : setTimeout(poll, 10, done) })";

pub struct Browser {
    process: Child,
    answers: BufReader<ChildStdout>,
    session: Option<Value>,
    last_id: u64,
    /// What the page's scripts have thrown, and what the browser has logged or been asked to show.
    pub complaints: Vec<Value>,
    _profile: tempfile::TempDir,
}

impl Browser {
    /// A browser that shows `address`, unless Chromium is not installed.
    pub fn open(address: &str) -> Option<Browser> {
        let program =
            ["chromium", "chromium-browser", "google-chrome"].iter().find_map(|name| which::which(name).ok())?;
        let (mut command, _profile) = (Command::new("sh"), tempfile::tempdir().unwrap());
        command.args(["-c", START]).arg(program).arg(_profile.path()).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut process = command.spawn().unwrap();
        let answers = BufReader::new(process.stdout.take().unwrap());
        let mut browser = Browser { process, answers, session: None, last_id: 0, complaints: Vec::new(), _profile };
        let target = browser.call("Target.createTarget", json!({"url": "about:blank"}))["targetId"].take();
        let mut attached = browser.call("Target.attachToTarget", json!({"targetId": target, "flatten": true}));
        browser.session = Some(attached["sessionId"].take());
        for domain in ["Runtime", "Log", "Page"] {
            browser.call(&format!("{domain}.enable"), json!({}));
        }
        browser.call("Page.navigate", json!({"url": address}));
        browser.evaluate(IDLE);
        Some(browser)
    }

    fn call(&mut self, method: &str, params: Value) -> Value {
        self.last_id += 1;
        let mut request = json!({"id": self.last_id, "method": method, "params": params});
        self.session.iter().for_each(|session| request["sessionId"] = session.clone());
        self.process.stdin.as_mut().unwrap().write_all(format!("{request}\0").as_bytes()).unwrap();
        loop {
            let bytes = (&mut self.answers).split(0).next().expect("Chromium has ended").unwrap();
            let mut message: Value = serde_json::from_slice(&bytes).unwrap();
            assert!(message["method"] != "Page.javascriptDialogOpening", "markup has run: {message}");
            if message["id"] == self.last_id {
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
        assert!(answer["exceptionDetails"].is_null(), "{script}: {answer}");
        answer["result"]["value"].take()
    }

    /// The text of each element that `selector` finds, joined by `|`.
    pub fn text(&mut self, selector: &str) -> String {
        let script = format!("[...document.querySelectorAll({selector:?})].map(it => it.textContent).join('|')");
        self.evaluate(&script).as_str().unwrap().into()
    }

    /// Presses a key, and does not wait for its effect.
    pub fn tap(&mut self, key: &str) {
        self.call("Input.dispatchKeyEvent", json!({"type": "keyDown", "key": key}));
    }

    /// Presses each of the keys, which are joined by spaces.
    pub fn press(&mut self, keys: &str) {
        for key in keys.split(' ') {
            self.tap(key);
            self.evaluate(IDLE);
        }
    }

    /// Types into whatever has the focus, and enters that.
    pub fn enter(&mut self, text: &str) {
        self.call("Input.insertText", json!({"text": text}));
        self.press("Enter Escape");
    }

    /// Clicks an element, so far along its width.
    pub fn click(&mut self, selector: &str, along: f64) {
        let place = self.evaluate(&format!(
            "(it => {{ it.scrollIntoView({{block: 'center'}}); const box = it.getBoundingClientRect(); \
             return [box.x + box.width * {along}, box.y + box.height / 2] }})(document.querySelector({selector:?}))"
        ));
        for (kind, buttons) in [("mousePressed", 1), ("mouseReleased", 0)] {
            let event = json!({"type": kind, "x": place[0], "y": place[1], "button": "left", "buttons": buttons, "clickCount": 1});
            self.call("Input.dispatchMouseEvent", event);
        }
        self.evaluate(IDLE);
    }
}

/// Chromium ends, with all its processes, when its pipe is closed.
impl Drop for Browser {
    fn drop(&mut self) {
        _ = self.process.wait();
    }
}
