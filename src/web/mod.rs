//! The server behind the page. It listens on loopback, and answers only requests that carry its token and come from
//! its own origin.

mod session;

use crate::stepper::Halt;
use crate::stepper::console::Console;
use anyhow::{Context, Result};
use oxhttp::Server;
use oxhttp::model::{Body, Method, Request, Response, StatusCode, header};
use session::Session;
use std::io::{Read, Write};
use std::net::{Ipv4Addr, TcpListener};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

/// The most bytes of a request's body.
const LARGEST_BODY: u64 = 1 << 20;

const TEXT: &str = "text/plain; charset=utf-8";
const SCRIPT: &str = "text/javascript; charset=utf-8";

/// The path, type and contents of each file of the page.
const FILES: [(&str, &str, &str); 7] = [
    ("/", "text/html; charset=utf-8", include_str!("page/index.html")),
    ("/style.css", "text/css; charset=utf-8", include_str!("page/style.css")),
    ("/main.js", SCRIPT, include_str!("page/main.js")),
    ("/dom.js", SCRIPT, include_str!("page/dom.js")),
    ("/panels.js", SCRIPT, include_str!("page/panels.js")),
    ("/objects.js", SCRIPT, include_str!("page/objects.js")),
    ("/timeline.js", SCRIPT, include_str!("page/timeline.js")),
];

struct Site {
    port: u16,
    token: String,
    interrupt: Arc<AtomicBool>,
    session: Mutex<Session>,
}

/// Serves the page for `console`, which has stopped with `halt`, until the process is ended.
pub fn serve(console: Console, halt: Halt, port: Option<u16>) -> Result<()> {
    let free_port = || TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?.local_addr().map(|address| address.port());
    let port = port.filter(|&port| port > 0).map_or_else(free_port, Ok)?;
    let token = format!("{:016x}{:016x}", getrandom::u64()?, getrandom::u64()?);
    let address = format!("http://127.0.0.1:{port}/?token={token}");
    let (interrupt, session) = (console.stepper.interrupt(), Mutex::new(Session::new(console, halt)));
    let site = Site { port, token, interrupt, session };
    let server = Server::new(move |request| site.respond(request)).with_max_concurrent_connections(64);
    let server = server.bind((Ipv4Addr::LOCALHOST, port)).spawn();
    let server = server.with_context(|| format!("cannot listen on port {port}"))?;
    writeln!(std::io::stdout(), "{address}")?;
    writeln!(std::io::stderr(), "Open that address in a browser. Ctrl-C ends the session.")?;
    Ok(server.join()?)
}

impl Site {
    /// A page of another site may reach this port under a name of its own, so the host counts as well as the origin.
    fn admits(&self, request: &Request<Body>) -> bool {
        let get = |name| request.headers().get(name).map(|value| value.to_str().unwrap_or("?"));
        let host = get(header::HOST).unwrap_or_default();
        let is_own_host = ["127.0.0.1", "localhost"].iter().any(|name| host == format!("{name}:{}", self.port));
        let token = request.uri().query().and_then(|query| query.strip_prefix("token=")).unwrap_or_default();
        let difference = token.bytes().zip(self.token.bytes()).fold(0, |difference, (a, b)| difference | (a ^ b));
        is_own_host
            && get(header::ORIGIN).is_none_or(|origin| origin == format!("http://{host}"))
            && (token.len(), difference) == (self.token.len(), 0)
    }

    fn respond(&self, request: &mut Request<Body>) -> Response<Body> {
        if !self.admits(request) {
            return self.reply(StatusCode::FORBIDDEN, TEXT, "Use the address that `jvmspec step --web` has printed.\n");
        }
        match (request.method().clone(), request.uri().path()) {
            (Method::POST, "/interrupt") => {
                self.interrupt.store(true, Ordering::Relaxed);
                self.reply(StatusCode::OK, TEXT, "")
            }
            (Method::POST, "/command") => match self.command(request.body_mut()) {
                Ok(answer) => self.reply(StatusCode::OK, "application/json", answer),
                Err(error) => self.reply(StatusCode::BAD_REQUEST, TEXT, format!("{error:#}\n")),
            },
            (Method::GET, path) if let Some((_, kind, text)) = FILES.iter().find(|file| file.0 == path) => {
                self.reply(StatusCode::OK, kind, text.replace("{{token}}", &self.token))
            }
            _ => self.reply(StatusCode::NOT_FOUND, TEXT, "There is no such page.\n"),
        }
    }

    fn command(&self, body: &mut Body) -> Result<Vec<u8>> {
        let query = serde_json::from_reader(body.take(LARGEST_BODY))?;
        Ok(serde_json::to_vec(&self.session.lock().unwrap_or_else(PoisonError::into_inner).answer(&query))?)
    }

    fn reply(&self, status: StatusCode, kind: &str, body: impl Into<Body>) -> Response<Body> {
        let nonce = if status == StatusCode::OK { format!(" 'nonce-{}'", self.token) } else { String::new() };
        let policy = format!(
            "default-src 'none'; script-src 'self'{nonce}; style-src 'self'; connect-src 'self'; img-src data:; \
             frame-ancestors 'none'; form-action 'none'; base-uri 'none'"
        );
        let response = Response::builder()
            .status(status)
            .header(header::CONTENT_TYPE, kind)
            .header(header::CONTENT_SECURITY_POLICY, policy)
            .header(header::X_CONTENT_TYPE_OPTIONS, "nosniff")
            .header(header::REFERRER_POLICY, "same-origin")
            .header(header::CACHE_CONTROL, "no-store");
        response.body(body.into()).expect("the headers are well formed")
    }
}
