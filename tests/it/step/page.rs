//! `jvmspec step --web`.

use super::browser::Browser;
use super::{Guarded, HERE, shop_folder};
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::path::Path;
use std::process::{Command, Stdio};

const NO_BROWSER: &str = "the page is NOT tested, as Chromium is not installed; `./x test` installs it";

/// The server and the address that it has printed.
fn serve(folder: &Path, args: &[&str]) -> (Guarded, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_jvmspec"));
    command.args(["step", "--web", "--source-path", HERE, "-cp", "."]).args(args).current_dir(folder);
    let mut server = Guarded(command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap());
    let address = BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    (server, address)
}

#[test]
fn only_requests_with_the_token_and_from_the_page_are_answered() {
    let (_server, address) = serve(HERE.as_ref(), &["Markup.j"]);
    let (host, query) = address.strip_prefix("http://").unwrap().split_once('/').unwrap();
    assert!(host.starts_with("127.0.0.1:"));
    let status = |start: &str, headers: &str, body: &str| {
        let mut stream = TcpStream::connect(host).unwrap();
        let length = body.len();
        let request =
            format!("{start} HTTP/1.1\r\n{headers}\r\nConnection: close\r\nContent-Length: {length}\r\n\r\n{body}");
        stream.write_all(request.as_bytes()).unwrap();
        let mut answer = String::new();
        stream.read_to_string(&mut answer).unwrap();
        assert!(answer.starts_with("HTTP/1.1 200") || !answer.contains(&query["?token=".len()..]), "{answer}");
        answer[9..12].to_owned()
    };
    let (own, command) = (format!("Host: {host}"), format!("POST /command{query}"));
    assert_eq!(status(&format!("GET /{query}"), &own, ""), "200");
    assert_eq!(status(&command, &format!("{own}\r\nOrigin: http://{host}"), "{}"), "200");
    for start in
        ["GET /", "GET /main.js", "POST /command?token=", &command[..command.len() - 1], &format!("{command}0")]
    {
        assert_eq!(status(start, &own, "{}"), "403", "{start}");
    }
    for origin in ["http://other.example", "null", "http://127.0.0.1:1"] {
        assert_eq!(status(&command, &format!("{own}\r\nOrigin: {origin}"), "{}"), "403", "{origin}");
    }
    assert_eq!(status(&command, "Host: other.example\r\nOrigin: http://other.example", "{}"), "403");
    assert_eq!(status(&command, &own, "not json"), "400");
    assert_eq!(status(&format!("GET /nothing{query}"), &own, ""), "404");
}

#[test]
fn the_page_follows_keys_and_clicks() {
    let folder = shop_folder();
    let (_server, address) = serve(folder.path(), &["Shop", "forever"]);
    let Some(mut page) = Browser::open(&address) else { return eprintln!("{NO_BROWSER}") };
    page.press("ArrowRight");
    assert_eq!([page.text("#stack .changed .value"), page.text("#listing .here")], ["6", "2istore_1"]);
    assert!(page.text("#rule").contains("JVMS §6.5.bipush"));
    page.press("ArrowRight");
    assert_eq!([page.text("#locals .changed .name"), page.text("#source .here .gutter")], ["base", "27"]);

    page.click("#source [data-number='34'] .gutter", 0.5);
    page.press("c");
    assert_eq!([page.text("#source .here .armed"), page.text("#status")], ["34", "Breakpoint 1: Shop.java:34"]);
    assert_eq!(page.text("#objects .title").matches("Shop$Item#").count(), 2);
    page.press("s");
    page.click("#locals .variable:last-child .value", 0.1);
    page.enter("2");
    page.press("F n");
    assert_eq!(page.text("#output"), "21\n");
    assert!(page.text("#branch").ends_with("branch 1: people = 2"));

    page.tap("c");
    page.evaluate(
        "new Promise(function poll(done) { document.body.matches('.slow') ? done() : setTimeout(poll, 10, done) })",
    );
    page.press("Escape");
    assert_eq!([page.text("#status"), page.text("#source .here .gutter")], ["Interrupted.", "50"]);
    page.click("canvas", 0.0001);
    assert_eq!([page.text("#source .here .gutter"), page.text("#output")], ["26", "Nothing has been written yet."]);
    assert!(page.complaints.is_empty(), "{:?}", page.complaints);
}

#[test]
fn markup_in_names_and_strings_stays_text() {
    let (_server, address) = serve(HERE.as_ref(), &["Markup.j"]);
    let Some(mut page) = Browser::open(&address) else { return eprintln!("{NO_BROWSER}") };
    for command in ["catch", "continue", "print $local2", "break <img src=x onerror=alert(6)>"] {
        page.press("/");
        page.enter(command);
    }
    let panels = [("source", 0), ("locals", 1), ("status", 2), ("output", 3), ("listing", 4), ("classes", 4)];
    for (panel, number) in panels.into_iter().chain([("objects", 4), ("objects", 5), ("log", 5), ("breakpoints", 6)]) {
        let text = page.text(&format!("#{panel}"));
        assert!(text.contains(&format!("<img src=x onerror=alert({number})>")), "{panel}: {text}");
    }
    assert_eq!(page.evaluate("document.images.length"), 0);
    assert!(page.complaints.is_empty(), "{:?}", page.complaints);
}
