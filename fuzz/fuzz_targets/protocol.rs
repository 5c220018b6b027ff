//! Every line that `serve` is sent gets an answer in JSON, or none. State 1 is the start of a conformance case.
#![no_main]

use jvmspec::jdk::Jdk;
use jvmspec::serve::Server;
use serde_json::{Value, json};
use std::cell::RefCell;

const CASE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../conformance/recorded/arrays/aastore_accepts");

thread_local! {
    static SERVER: RefCell<Server> = {
        let mut server = Server::new(Jdk::locate(None).unwrap());
        let load = json!({"id": 1, "method": "load", "params": {"classpath": [CASE], "main": "Main"}});
        assert_eq!(ask(&mut server, load.to_string().as_bytes())["result"]["state"], 1);
        RefCell::new(server)
    };
}

fn ask(server: &mut Server, line: &[u8]) -> Value {
    let mut out = Vec::new();
    server.answer(line, &mut out);
    if out.is_empty() { Value::Null } else { serde_json::from_slice(&out).unwrap() }
}

/// Keeps a request from booting a JDK, running long or releasing state 1.
fn tame(request: &mut Value) {
    let method = request["method"].as_str().unwrap_or_default().to_owned();
    let Some(params) = request.get_mut("params").and_then(Value::as_object_mut) else {
        request.as_object_mut().filter(|_| !method.is_empty()).map(|request| request.remove("params"));
        return request.as_array_mut().into_iter().flatten().for_each(tame);
    };
    params.remove("flags");
    match &*method {
        "define" | "run" => _ = params.insert("max_steps".into(), json!(20_000)),
        "step" if params.get("count").and_then(Value::as_u64) > Some(100) => params["count"] = json!(100),
        "load" | "release" => _ = params.insert("unknown".into(), Value::Null),
        _ => {}
    }
}

libfuzzer_sys::fuzz_target!(|line: &[u8]| {
    let tamed = serde_json::from_slice(line).map(|mut request| {
        tame(&mut request);
        request.to_string()
    });
    SERVER.with_borrow_mut(|server| {
        let answer = ask(server, tamed.as_ref().map_or(line, |line| line.as_bytes()));
        let release = json!({"method": "release", "params": {"state": answer["result"]["state"]}});
        ask(server, release.to_string().as_bytes());
    });
});
