//! The envelope of JSON-RPC 2.0: requests, notifications, batches and errors.

use serde::{Deserialize, Deserializer, Serialize};
use serde_json::value::RawValue;
use std::fmt::Display;
use std::panic::{AssertUnwindSafe, catch_unwind};

const VERSION: &str = "2.0";

const PARSE_ERROR: i32 = -32700;
const INVALID_REQUEST: i32 = -32600;
pub const METHOD_NOT_FOUND: i32 = -32601;
const INVALID_PARAMS: i32 = -32602;
const INTERNAL_ERROR: i32 = -32603;
const FAILED: i32 = -32000;

/// The bytes of answers after which the rest of a batch is refused.
const LARGEST_BATCH: usize = 256 << 20;

/// The most arrays and objects in a line, which take far more memory than text. Brackets within strings count too.
const MOST_BRACKETS: usize = 1_000_000;

/// An error.
#[derive(Serialize)]
pub struct Failure {
    code: i32,
    message: String,
}

impl Failure {
    pub fn new(code: i32, message: impl Display) -> Failure {
        Failure { code, message: format!("{message:#}") }
    }

    /// The parameters are wrong.
    pub fn invalid(message: impl Display) -> Failure {
        Failure::new(INVALID_PARAMS, message)
    }
}

impl<E: Into<anyhow::Error>> From<E> for Failure {
    fn from(error: E) -> Failure {
        Failure::new(FAILED, error.into())
    }
}

/// The members of a request as they were written, so that an `id` such as `1.0` or one of 30 digits comes back the same.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Request<'a> {
    #[serde(borrow, deserialize_with = "present")]
    id: Option<&'a RawValue>,
    #[serde(borrow)]
    jsonrpc: Option<&'a RawValue>,
    #[serde(borrow)]
    method: Option<&'a RawValue>,
    #[serde(borrow, deserialize_with = "present")]
    params: Option<&'a RawValue>,
}

/// A member that is `null` is not an absent one.
fn present<'a, D: Deserializer<'a>>(member: D) -> Result<Option<&'a RawValue>, D::Error> {
    Deserialize::deserialize(member).map(Some)
}

/// A response up to its result, which the method appends.
#[derive(Serialize)]
struct Response<'a> {
    jsonrpc: &'static str,
    id: Option<&'a RawValue>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<Failure>,
}

/// The parameters of a request.
#[derive(Clone, Copy)]
pub struct Params<'a>(&'a str);

impl<'a> Params<'a> {
    pub fn read<T: Deserialize<'a>>(self) -> Result<T, Failure> {
        match self.0.starts_with('{') {
            true => serde_json::from_str(self.0).map_err(Failure::invalid),
            false => Err(Failure::invalid("parameters are given by name, in an object")),
        }
    }
}

/// Given a method and its parameters, appends the result as JSON.
type Handler<'a> = &'a mut dyn FnMut(&str, Params, &mut Vec<u8>) -> Result<(), Failure>;

fn respond(out: &mut Vec<u8>, id: Option<&RawValue>, error: Option<Failure>) {
    serde_json::to_writer(out, &Response { jsonrpc: VERSION, id, error })
        .expect("a response has only text and numbers");
}

/// Appends the line that refuses what cannot be read as a request.
pub fn refuse(out: &mut Vec<u8>, reason: &str) {
    respond(out, None, Some(Failure::new(INVALID_REQUEST, reason)));
    out.push(b'\n');
}

/// Puts the answer to `line` into `out`, which is empty. A blank line or a notification has none.
pub fn answer(line: &[u8], out: &mut Vec<u8>, handler: Handler) {
    let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line).trim_ascii();
    if memchr::memchr2_iter(b'[', b'{', line).nth(MOST_BRACKETS).is_some() {
        return refuse(out, &format!("a line may have {MOST_BRACKETS} opening brackets"));
    }
    match serde_json::from_slice::<&RawValue>(line) {
        _ if line.is_empty() => {}
        Err(error) => respond(out, None, Some(Failure::new(PARSE_ERROR, error))),
        Ok(_)
            if line.starts_with(b"[")
                && let Ok(batch) = serde_json::from_slice::<Vec<&RawValue>>(line)
                && !batch.is_empty() =>
        {
            for request in batch {
                let start = out.len();
                if start > LARGEST_BATCH {
                    out.clear();
                    return refuse(out, &format!("the answers to a batch may have {} MiB", LARGEST_BATCH >> 20));
                }
                out.push(if start == 0 { b'[' } else { b',' });
                answer_one(request.get(), out, handler);
                if out.len() == start + 1 {
                    out.pop();
                }
            }
            out.extend((!out.is_empty()).then_some(b']'));
        }
        Ok(request) => answer_one(request.get(), out, handler),
    }
    out.extend((!out.is_empty()).then_some(b'\n'));
}

fn answer_one(text: &str, out: &mut Vec<u8>, handler: Handler) {
    let is_structured = |text: &str| text.starts_with(['{', '[']);
    let string = |member: Option<&RawValue>| serde_json::from_str::<String>(member?.get()).ok();
    let request: Request = serde_json::from_str(text).ok().filter(|_| text.starts_with('{')).unwrap_or_default();
    let id = request.id.filter(|id| !is_structured(id.get()) && !matches!(id.get(), "true" | "false"));
    let params = request.params.map_or("{}", RawValue::get);
    let is_well_formed = id.is_some() == request.id.is_some()
        && string(request.jsonrpc).is_some_and(|version| version == VERSION)
        && is_structured(params);
    let Some(method) = string(request.method).filter(|_| is_well_formed) else {
        let wanted = r#"a request is {"jsonrpc": "2.0", "id": ID, "method": NAME, "params": {...}}"#;
        return respond(out, id, Some(Failure::new(INVALID_REQUEST, wanted)));
    };
    let start = out.len();
    // A result may have hundreds of megabytes, so it is written in place.
    respond(out, id, None);
    out.pop();
    out.extend(br#","result":"#);
    // States are values, so a fault of ours in one request harms none of them.
    let outcome = catch_unwind(AssertUnwindSafe(|| handler(&method, Params(params), out)));
    match outcome.unwrap_or_else(|_| Err(Failure::new(INTERNAL_ERROR, "jvmspec has a bug here"))) {
        _ if id.is_none() => out.truncate(start),
        Ok(()) => out.push(b'}'),
        Err(failure) => {
            out.truncate(start);
            respond(out, id, Some(failure));
        }
    }
}
