//! The prompt on a pseudo-terminal, which `script` of util-linux provides.

use super::{Guarded, shop_folder};
use std::io::{Read, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

const PROMPT: &str = "(jvmspec) ";

struct Terminal {
    process: Guarded,
    bytes: Receiver<Vec<u8>>,
    unread: String,
}

impl Terminal {
    fn open(folder: &Path) -> Terminal {
        let mut command = Command::new("script");
        command.args(["-qec", r#"stty cols 120 rows 40; exec "$JVMSPEC" step -cp . Shop forever"#, "/dev/null"]);
        command.env("JVMSPEC", env!("CARGO_BIN_EXE_jvmspec")).env("XDG_STATE_HOME", folder).current_dir(folder);
        command.env("SHELL", "/bin/sh").env("TERM", "xterm").env_remove("NO_COLOR").env_remove("CLICOLOR");
        let mut process = Guarded(command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap());
        let (mut screen, (sender, bytes)) = (process.0.stdout.take().unwrap(), channel());
        std::thread::spawn(move || {
            let mut buffer = [0; 4096];
            while let Ok(count @ 1..) = screen.read(&mut buffer) {
                _ = sender.send(buffer[..count].to_vec());
            }
        });
        let mut terminal = Terminal { process, bytes, unread: String::new() };
        terminal.expect("", &["Shop.main", PROMPT]);
        terminal
    }

    /// Types `keys`, waits for each of `texts` in turn, and gives all that has appeared up to the last.
    fn expect(&mut self, keys: &str, texts: &[&str]) -> String {
        self.process.0.stdin.as_mut().unwrap().write_all(keys.as_bytes()).unwrap();
        let mut end = 0;
        for text in texts {
            while !self.unread[end..].contains(text) {
                let more = self.bytes.recv_timeout(Duration::from_secs(120));
                self.unread +=
                    &String::from_utf8_lossy(&more.unwrap_or_else(|_| panic!("no {text:?} in {:?}", self.unread)));
            }
            end += self.unread[end..].find(text).unwrap() + text.len();
        }
        self.unread.drain(..end).collect()
    }
}

#[test]
fn the_prompt_completes_repeats_remembers_and_survives_ctrl_c() {
    let folder = shop_folder();
    let mut terminal = Terminal::open(folder.path());
    let coloured = terminal.expect("next\r", &["Shop.java:27", PROMPT]);
    assert!(coloured.contains("\x1b[36mShop.main\x1b[0m"), "{coloured:?}");
    terminal.expect("\r", &["Shop.java:28", PROMPT]);
    terminal.expect("pri\t ite\t.pr\t\r", &["item.price", " = ", "42", PROMPT]);
    terminal.expect("until Shop.sh\t\r", &["Shop.java:18", PROMPT]);
    terminal.expect("half a line\x03", &["\n", PROMPT]);

    // The program's output shows before it waits for a line, and then it loops for ever.
    terminal.expect("continue\r", &["nobody\r\n43\r\n"]);
    terminal.expect("Z\r", &["90\r\n"]);
    terminal.expect("\x03", &["Interrupted.", "Shop.java:50", PROMPT]);

    // The second time it neither writes nor reads.
    terminal.expect("start\r", &["Shop.java:26", PROMPT]);
    assert!(!terminal.expect("until 50\r", &["Shop.java:50", PROMPT]).contains("nobody"));
    terminal.expect("output\r", &["90", PROMPT]);
    terminal.expect("\x04", &[]);
    assert!(terminal.process.0.wait().unwrap().success());

    Terminal::open(folder.path()).expect("\x1b[A\r", &["Nothing has been written yet."]);
}
