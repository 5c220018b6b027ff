//! The envelope of JSON-RPC 2.0: requests, notifications, batches and errors.

use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use std::panic::{AssertUnwindSafe, catch_unwind};

const PARSE_ERROR: i32 = -32700;
const INVALID_REQUEST: i32 = -32600;
pub const METHOD_NOT_FOUND: i32 = -32601;
pub const INVALID_PARAMS: i32 = -32602;
const INTERNAL_ERROR: i32 = -32603;
const FAILED: i32 = -32000;

/// The bytes of answers after which the rest of a batch is refused.
const LARGEST_BATCH: usize = 256 << 20;

/// The most arrays and objects in a line, which take far more memory than text. Brackets within strings count too.
const MOST_BRACKETS: usize = 1_000_000;

/// An error's code and message.
pub struct Failure(pub i32, pub String);

impl<E: Into<anyhow::Error>> From<E> for Failure {
    fn from(error: E) -> Failure {
        Failure(FAILED, format!("{:#}", error.into()))
    }
}

/// Given a method and its parameters, appends the result as JSON.
type Handler<'a> = &'a mut dyn FnMut(&str, Value, &mut Vec<u8>) -> Result<(), Failure>;

/// Reads the parameters of a method.
pub fn params<T: DeserializeOwned>(params: Value) -> Result<T, Failure> {
    serde_json::from_value(params).map_err(|error| Failure(INVALID_PARAMS, error.to_string()))
}

fn write_error(out: &mut Vec<u8>, id: &Value, Failure(code, message): Failure) {
    let error = json!({"code": code, "message": message});
    out.extend(format!(r#"{{"jsonrpc":"2.0","id":{id},"error":{error}}}"#).bytes());
}

/// Appends the line that refuses what cannot be read as a request.
pub fn refuse(out: &mut Vec<u8>, reason: &str) {
    write_error(out, &Value::Null, Failure(INVALID_REQUEST, reason.into()));
    out.push(b'\n');
}

/// Puts the answer to `line` into `out`, which is empty. A blank line or a notification has none.
pub fn answer(line: &[u8], out: &mut Vec<u8>, handler: Handler) {
    let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line).trim_ascii();
    if memchr::memchr2_iter(b'[', b'{', line).nth(MOST_BRACKETS).is_some() {
        return refuse(out, &format!("a line may have {MOST_BRACKETS} opening brackets"));
    }
    match serde_json::from_slice(line) {
        _ if line.is_empty() => {}
        Err(error) => write_error(out, &Value::Null, Failure(PARSE_ERROR, error.to_string())),
        Ok(Value::Array(batch)) if !batch.is_empty() => {
            for request in batch {
                let start = out.len();
                if start > LARGEST_BATCH {
                    out.clear();
                    return refuse(out, &format!("the answers to a batch may have {} MiB", LARGEST_BATCH >> 20));
                }
                out.push(if start == 0 { b'[' } else { b',' });
                answer_one(request, out, handler);
                if out.len() == start + 1 {
                    out.pop();
                }
            }
            out.extend((!out.is_empty()).then_some(b']'));
        }
        Ok(request) => answer_one(request, out, handler),
    }
    out.extend((!out.is_empty()).then_some(b'\n'));
}

fn answer_one(mut request: Value, out: &mut Vec<u8>, handler: Handler) {
    let mut take = |key| request.get_mut(key).map(Value::take);
    let (id, version, method, params) = (take("id"), take("jsonrpc"), take("method"), take("params"));
    let has_good_id = matches!(id, None | Some(Value::Null | Value::Number(_) | Value::String(_)));
    let method = method.as_ref().and_then(Value::as_str);
    let Some(method) = method.filter(|_| has_good_id && version.is_none_or(|version| version == "2.0")) else {
        let wanted = r#"a request is {"jsonrpc": "2.0", "id": ID, "method": NAME, "params": {...}}"#;
        let id = id.filter(|_| has_good_id).unwrap_or_default();
        return write_error(out, &id, Failure(INVALID_REQUEST, wanted.into()));
    };
    let start = out.len();
    out.extend(format!(r#"{{"jsonrpc":"2.0","id":{},"result":"#, id.as_ref().unwrap_or(&Value::Null)).bytes());
    // States are values, so a fault of ours in one request harms none of them.
    let outcome = catch_unwind(AssertUnwindSafe(|| handler(method, params.unwrap_or(json!({})), out)));
    match (outcome.unwrap_or_else(|_| Err(Failure(INTERNAL_ERROR, "jvmspec has a bug here".into()))), id) {
        (_, None) => out.truncate(start),
        (Ok(()), Some(_)) => out.push(b'}'),
        (Err(failure), Some(id)) => {
            out.truncate(start);
            write_error(out, &id, failure);
        }
    }
}
