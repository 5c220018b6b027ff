//! `jvmspec step --web`.

use super::browser::Browser;
use super::{CLASSES, Guarded, HERE, project, shop_folder};
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::path::Path;
use std::process::{Command, Stdio};

/// The server and the address that it has printed.
fn serve(folder: &Path, args: &[&str]) -> (Guarded, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_jvmspec"));
    command.args(["step", "--web"]).args(args).current_dir(folder).stdin(Stdio::null());
    let mut server = Guarded(command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap());
    let address = BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    (server, address)
}

/// Gives `test` the page of a program in `folder`, and its address.
fn in_browser(folder: &Path, args: &[&str], test: impl FnOnce(&mut Browser, &str)) {
    let (_server, address) = serve(folder, args);
    match Browser::open(&address) {
        Some(mut page) => test(&mut page, &address),
        None => eprintln!("the page is NOT tested, as Chromium is not installed; `./x test` installs it"),
    }
}

/// Tests the page of one of the `programs`.
pub fn on_page(args: &[&str], test: impl FnOnce(&mut Browser, &str)) {
    in_browser(project().path(), &[&["-cp", CLASSES], args].concat(), test);
}

/// Tests the page of `Shop.java`.
pub fn on_shop(test: impl FnOnce(&mut Browser, &str)) {
    in_browser(
        shop_folder().path(),
        &["--source-path", HERE, "--stdin", "/dev/null", "-cp", ".", "Shop", "forever"],
        test,
    );
}

/// The number of the line that the source is at.
pub fn line(page: &mut Browser) -> String {
    page.text("#source .here .gutter")
}

/// The number beside a line of the source.
pub fn gutter(line: u32) -> String {
    format!("#source [data-number='{line}'] .gutter")
}

#[test]
fn only_requests_with_the_token_and_from_the_page_are_answered() {
    let (_server, address) = serve(HERE.as_ref(), &["Markup.j"]);
    let (host, query) = address.strip_prefix("http://").unwrap().split_once('/').unwrap();
    let token = query.strip_prefix("?token=").unwrap();
    assert!(host.starts_with("127.0.0.1:"));
    let status = |start: &str, headers: &str, body: &str| {
        let mut stream = TcpStream::connect(host).unwrap();
        let length = body.len();
        let request =
            format!("{start} HTTP/1.1\r\n{headers}\r\nConnection: close\r\nContent-Length: {length}\r\n\r\n{body}");
        stream.write_all(request.as_bytes()).unwrap();
        let mut answer = String::new();
        stream.read_to_string(&mut answer).unwrap();
        assert!(answer.starts_with("HTTP/1.1 200") || !answer.contains(token), "{answer}");
        answer[9..12].to_owned()
    };
    let (own, command) = (format!("Host: {host}"), format!("POST /{token}/command"));
    assert_eq!(status(&format!("GET /{query}"), &own, ""), "200");
    assert_eq!(status(&command, &format!("{own}\r\nOrigin: http://{host}"), "{}"), "200");
    let (short, long) = (format!("POST /{}/command", &token[1..]), format!("POST /{token}0/command"));
    for start in [
        "GET /",
        "GET /?token=",
        "GET /main.js",
        "GET /book/index.html",
        "POST /command",
        "POST //command",
        &short,
        &long,
    ] {
        assert_eq!(status(start, &own, "{}"), "403", "{start}");
    }
    for origin in ["http://other.example", "null", "http://127.0.0.1:1"] {
        assert_eq!(status(&command, &format!("{own}\r\nOrigin: {origin}"), "{}"), "403", "{origin}");
    }
    assert_eq!(status(&command, "Host: other.example\r\nOrigin: http://other.example", "{}"), "403");
    assert_eq!(status(&command, &own, "not json"), "400");
    assert_eq!(status(&format!("GET /{token}/nothing"), &own, ""), "404");
}

#[test]
fn the_page_follows_keys_and_clicks() {
    on_shop(|page, _| {
        page.press("ArrowRight");
        assert_eq!([page.text("#stack .changed .value"), page.text("#listing .here")], ["6", "2istore_1"]);
        assert!(page.text("#rule").contains("JVMS §6.5.bipush"));
        page.press("ArrowRight");
        assert_eq!([page.text("#locals .changed .name"), line(page)], ["base", "27"]);

        page.click(&gutter(34));
        page.press("c");
        assert_eq!([page.text("#source .here .armed"), page.text("#status")], ["34", "Breakpoint 1: Shop.java:34"]);
        assert_eq!(page.text("#objects .title").matches("Shop$Item#").count(), 2);
        page.press("s");
        page.click("#locals .variable:last-child .value");
        page.enter("2");
        page.press("F n");
        assert_eq!(page.text("#output"), "21\n");
        assert!(page.text("#branch").ends_with("branch 1: people = 2"));

        page.tap("c");
        page.wait_for_text("#output", "-1");
        page.press("Escape");
        assert_eq!([page.text("#status"), line(page)], ["Interrupted.", "50"]);
        page.wait_for("document.querySelector('canvas').ariaBusy === 'false'");
        page.click_at("canvas", 0.0001, 1);
        assert_eq!([line(page), page.text("#output")], ["26", "Nothing has been written yet."]);
    });
}

#[test]
fn markup_in_names_and_strings_stays_text() {
    in_browser(HERE.as_ref(), &["Markup.j"], |page, _| {
        page.command(&["catch", "continue", "print $local2", "break <img/src=x/onerror=alert(6)>.java:1"]);
        page.click("#locals > .variable:last-child .name");
        let panels = [("source", 0), ("locals", 1), ("status", 2), ("output", 3), ("listing", 4), ("classes", 4)];
        for (panel, number) in panels.into_iter().chain([("objects", 4), ("objects", 5), ("locals", 5), ("log", 5)]) {
            let text = page.text(&format!("#{panel}"));
            assert!(text.contains(&format!("<img src=x onerror=alert({number})>")), "{panel}: {text}");
        }
        assert!(page.text("#breakpoints").contains("<img/src=x/onerror=alert(6)>"));
        assert_eq!(page.evaluate("document.images.length"), 0);
    });
}
