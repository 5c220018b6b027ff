//! The server behind the page of `jvmspec step --web`. It listens on loopback, and answers only requests that carry its
//! token and come from its own origin.

mod output;
mod query;
mod session;
mod state;
mod variables;

use crate::book::site::{Book, Files};
use crate::jdk::Jdk;
use crate::stepper::Halt;
use crate::stepper::console::Console;
use anyhow::{Context, Result};
use oxhttp::model::{Body, Method, Request, Response, StatusCode, header};
use oxhttp::{ListeningServer, Server};
use session::Session;
use std::io::{Read, Write};
use std::net::{Ipv4Addr, TcpListener};
use std::sync::{Arc, Mutex, OnceLock};

/// The most bytes of a request's body.
const LARGEST_BODY: u64 = 1 << 20;

/// The most connections. A browser opens six for all its tabs.
const CONNECTIONS: usize = 64;

/// What a page may load: nothing from elsewhere, and no script within its text.
const POLICY: &str = "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; \
    frame-ancestors 'none'; form-action 'none'; base-uri 'self'";

macro_rules! page_files {
    ($($name:literal)*) => { &[$(($name, include_str!(concat!("page/", $name)))),*] };
}

/// The name and contents of each file of the page.
const FILES: &[(&str, &str)] = page_files!(
    "style.css" "code.js" "console.js" "dom.js" "keys.js" "layout.js" "main.js" "objects.js" "output.js" "panels.js"
    "server.js" "settings.js" "timeline.js" "variables.js"
);

struct Site {
    port: u16,
    token: String,
    session: Session,
    jdk: Jdk,
    /// The book, which is made when a link to it is first followed.
    book: OnceLock<Result<Files>>,
}

/// Starts to serve the page for `console`, which has stopped with `halt`, on other threads. Others may use the console
/// too: the page shows the program as running while they hold its lock, and then follows where they have gone.
pub fn serve(console: Arc<Mutex<Console>>, halt: Halt, port: Option<u16>) -> Result<ListeningServer> {
    let free_port = || TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?.local_addr().map(|address| address.port());
    let port = port.filter(|&port| port > 0).map_or_else(free_port, Ok)?;
    let token = format!("{:016x}{:016x}", getrandom::u64()?, getrandom::u64()?);
    let address = format!("http://127.0.0.1:{port}/?token={token}");
    let (session, jdk) = Session::new(console, halt);
    let site = Site { port, token, session, jdk, book: OnceLock::new() };
    let server = Server::new(move |request| site.respond(request)).with_max_concurrent_connections(CONNECTIONS);
    let server = server.bind((Ipv4Addr::LOCALHOST, port)).spawn();
    let server = server.with_context(|| format!("cannot listen on port {port}"))?;
    writeln!(std::io::stdout(), "{address}")?;
    writeln!(std::io::stderr(), "Open that address in a browser. Ctrl-C ends the session.")?;
    Ok(server)
}

impl Site {
    /// The path of a request within the site, if it is admitted. The token is the query of the first page, and the first
    /// folder of all else. A page of another site may reach this port under a name of its own, so the host counts as
    /// well as the origin.
    fn admit(&self, request: &Request<Body>) -> Option<String> {
        let get = |name| request.headers().get(name).map(|value| value.to_str().unwrap_or("?"));
        let host = get(header::HOST)?;
        let is_own_host = ["127.0.0.1", "localhost"].iter().any(|name| host == format!("{name}:{}", self.port));
        let (token, path) = match request.uri().path().strip_prefix('/')? {
            "" => (request.uri().query()?.strip_prefix("token=")?, ""),
            path => path.split_once('/')?,
        };
        let difference = token.bytes().zip(self.token.bytes()).fold(0, |difference, (a, b)| difference | (a ^ b));
        let is_admitted = is_own_host
            && get(header::ORIGIN).is_none_or(|origin| origin == format!("http://{host}"))
            && (token.len(), difference) == (self.token.len(), 0);
        is_admitted.then(|| path.into())
    }

    fn respond(&self, request: &mut Request<Body>) -> Response<Body> {
        let Some(path) = self.admit(request) else {
            return reply(StatusCode::FORBIDDEN, "txt", "Use the address that `jvmspec step --web` has printed.\n");
        };
        let (kind, found) = match *request.method() {
            Method::POST => ("json", self.answer(&path, request.body_mut())),
            _ => (path.rsplit_once('.').map_or("html", |(_, extension)| extension), self.file(&path)),
        };
        match found {
            Ok(Some(body)) => reply(StatusCode::OK, kind, body),
            Ok(None) => reply(StatusCode::NOT_FOUND, "txt", "There is no such page.\n"),
            Err(error) => reply(StatusCode::BAD_REQUEST, "txt", format!("{error:#}\n")),
        }
    }

    fn answer(&self, path: &str, body: &mut Body) -> Result<Option<String>> {
        let (session, query) = (&self.session, serde_json::from_reader(body.take(LARGEST_BODY))?);
        let answer = match path {
            "command" => session.command(&query),
            "complete" => session.complete(&query),
            "files" => session.files(),
            "interrupt" => session.interrupt(),
            "news" => session.news(),
            "timeline" => session.timeline(),
            _ => return Ok(None),
        };
        Ok(Some(answer.to_string()))
    }

    fn file(&self, path: &str) -> Result<Option<String>> {
        Ok(match path.strip_prefix("book/") {
            Some(path) => match self.book.get_or_init(|| Ok(Book::measure(self.jdk.clone())?.files())) {
                Ok(files) => files.get(path).cloned(),
                Err(error) => anyhow::bail!("cannot make the book: {error:#}"),
            },
            None if path.is_empty() => Some(include_str!("page/index.html").replace("{{token}}", &self.token)),
            None => FILES.iter().find(|file| file.0 == path).map(|file| file.1.into()),
        })
    }
}

fn reply(status: StatusCode, extension: &str, body: impl Into<Body>) -> Response<Body> {
    let kind = match extension {
        "html" => "text/html",
        "css" => "text/css",
        "js" => "text/javascript",
        "json" => "application/json",
        "svg" => "image/svg+xml",
        _ => "text/plain",
    };
    let response = Response::builder()
        .status(status)
        .header(header::CONTENT_TYPE, format!("{kind}; charset=utf-8"))
        .header(header::CONTENT_SECURITY_POLICY, POLICY)
        .header(header::X_CONTENT_TYPE_OPTIONS, "nosniff")
        .header(header::REFERRER_POLICY, "same-origin")
        .header(header::CACHE_CONTROL, "no-store");
    response.body(body.into()).expect("the headers are well formed")
}
