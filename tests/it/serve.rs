//! `jvmspec serve`, as a client sees it.

use crate::step::{Guarded, shop_folder};
use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};
use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{ChildStdout, Command, Stdio};

struct Client(Guarded, BufReader<ChildStdout>);

impl Client {
    fn new() -> Client {
        let mut command = Command::new(env!("CARGO_BIN_EXE_jvmspec"));
        let mut server = Guarded(command.arg("serve").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap());
        let answers = BufReader::new(server.0.stdout.take().unwrap());
        Client(server, answers)
    }

    fn send(&mut self, line: &[u8]) -> Value {
        serde_json::from_str(&self.exchange(line)).unwrap()
    }

    fn exchange(&mut self, line: &[u8]) -> String {
        self.0.0.stdin.as_mut().unwrap().write_all(&[line, b"\n"].concat()).unwrap();
        (&mut self.1).lines().next().unwrap().unwrap()
    }

    fn ask(&mut self, method: &str, params: Value) -> Value {
        let answer =
            self.send(json!({"jsonrpc": "2.0", "id": "x", "method": method, "params": params}).to_string().as_bytes());
        assert_eq!((&answer["jsonrpc"], &answer["id"]), (&json!("2.0"), &json!("x")));
        answer
    }

    fn call(&mut self, method: &str, params: Value) -> Value {
        let mut answer = self.ask(method, params);
        assert!(answer["error"].is_null(), "{answer}");
        answer["result"].take()
    }
}

#[test]
fn states_are_values() {
    let (mut client, folder) = (Client::new(), shop_folder());
    let load = json!({"classpath": [folder.path()], "main": "Shop", "args": [], "stdin": "A"});
    let start = client.call("load", load)["state"].take();
    let first = client.call("step", json!({"state": start, "count": 3000}));
    let events = first["events"].as_array().unwrap();
    let locals = json!([events[0]["locals"][0], "-", "-", "-", "-", "-", "-", "-"]);
    let method = "Shop.main([Ljava/lang/String;)V";
    let store = json!({"thread": 1, "method": method, "pc": 2, "op": "istore_1", "rule": "6.5.istore_n", "stack": [6], "locals": locals});
    assert_eq!((events.len(), &events[1], &events[3]["action"]), (3000, &store, &json!("continue_resolving")));
    let observed = client.call("step", json!({"state": start, "count": 3000, "effects": true}));
    let effects = json!([{"read": "$slot0", "value": 6}, {"write": "$local1", "value": 6}]);
    assert_eq!((&observed["events"][1]["effects"], &observed["step"]), (&effects, &first["step"]));
    let middle = client.call("step", json!({"state": start, "count": 1000}))["state"].take();
    assert_eq!(client.call("step", json!({"state": middle, "count": 2000}))["events"], json!(events[1000..]));

    let own = client.call("step", json!({"state": start, "count": 1000, "skip": true}));
    let all =
        |key: &str| Vec::from_iter(own["events"].as_array().unwrap().iter().filter_map(|event| event[key].as_str()));
    assert!(all("method").iter().all(|method| method.starts_with("Shop")));
    assert_eq!(
        (all("raised"), all("stdout")),
        (vec!["java.lang.ArithmeticException"], vec!["nobody\n", "43\n", "65\n"])
    );
    assert_eq!(own["outcome"], json!({"ending": "exit", "status": 0, "stdout": "nobody\n43\n65\n", "stderr": ""}));

    let share = client.call("run", json!({"state": start, "until": ["Shop.share"]}))["state"].take();
    let seen = client.call("inspect", json!({"state": share}));
    assert_eq!((&seen["frames"][0]["locals"][0]["name"], &seen["frames"][1]["line"]), (&json!("total"), &json!(34)));
    let item = format!("#{}", seen["frames"][1]["locals"][2]["object"]);
    assert_eq!(client.call("inspect", json!({"state": share, "variable": item}))["object"]["fields"][0]["value"], 43);
    let changed = client.call("set", json!({"state": share, "variable": "people", "value": 6}))["state"].take();
    assert_eq!(client.call("run", json!({"state": changed}))["outcome"]["stdout"], "7\n43\n65\n");
    assert_eq!(client.call("run", json!({"state": share, "max_steps": 1}))["outcome"]["ending"], "budget");

    let started = client.call("run", json!({"state": share, "until": ["Shop:44"]}))["state"].take();
    let clerk =
        client.call("inspect", json!({"state": started}))["threads"].as_array().unwrap().last().unwrap()["id"].clone();
    let switched = client.call("switch", json!({"state": started, "thread": clerk}))["state"].take();
    assert_eq!(client.call("run", json!({"state": switched}))["outcome"]["stdout"], "nobody\n0\n65\n");

    assert_eq!(client.call("release", json!({"state": start}))["released"], 1);
    assert_eq!(client.ask("step", json!({"state": start}))["error"]["code"], -32602);
}

#[test]
fn a_bad_request_gets_an_error_and_the_server_lives_on() {
    let mut client = Client::new();
    let (deep, endless) = (vec![b'['; 100_000], vec![b'x'; 33 << 20]);
    let lines: [(&[u8], i32); 19] = [
        (b"{", -32700),
        (b"\xff\xfe", -32700),
        (&deep, -32700),
        (&endless, -32600),
        (b"[]", -32600),
        (b"7", -32600),
        (br#"{"id": 1, "method": "release"}"#, -32600),
        (br#"{"jsonrpc": "2.0", "id": true, "method": "release"}"#, -32600),
        (br#"{"jsonrpc": "2.0", "id": 1, "method": 7}"#, -32600),
        (br#"{"jsonrpc": "2.0", "id": 1, "method": "release", "params": "x"}"#, -32600),
        (br#"{"jsonrpc": "2.0", "id": 1, "method": "release", "params": null}"#, -32600),
        (br#"{"jsonrpc": "2.0", "id": 1, "method": "release", "params": [null, []]}"#, -32602),
        (br#"{"jsonrpc": "2.0", "id": 1, "method": "verify", "params": {"classes": []}}"#, -32602),
        (br#"{"jsonrpc": "1.0", "id": 1, "method": "step"}"#, -32600),
        (b"\r\n\xef\xbb\xbf{\"jsonrpc\": \"2.0\", \"id\": 1, \"method\": \"fly\"}\r", -32601),
        (br#"{"jsonrpc": "2.0", "id": 1, "method": "step", "params": {"state": 1, "count": -1}}"#, -32602),
        (br#"{"jsonrpc": "2.0", "id": 1, "method": "load", "params": {"main": "A", "class_path": []}}"#, -32602),
        (br#"{"jsonrpc": "2.0", "id": 1, "method": "define", "params": {"classes": ["?"]}}"#, -32602),
        (br#"{"jsonrpc": "2.0", "id": 1, "method": "load", "params": {"main": "Missing"}}"#, -32000),
    ];
    for (line, code) in lines {
        assert_eq!(client.send(line)["error"]["code"], code, "{:.80}", String::from_utf8_lossy(line));
    }
    let notification = json!({"jsonrpc": "2.0", "method": "release", "params": {}});
    let batch = json!([notification, {"jsonrpc": "2.0", "id": 5, "method": "release", "params": {"states": []}}, 1]);
    let answers = client.send(format!("{notification}\n{batch}").as_bytes());
    assert_eq!(
        (&answers[0]["id"], &answers[1]["error"]["code"], &answers[2]),
        (&json!(5), &json!(-32600), &Value::Null)
    );
    drop(client.0.0.stdin.take());
    assert!(client.0.0.wait().unwrap().success());
}

#[test]
fn an_id_comes_back_as_it_was_written() {
    let mut client = Client::new();
    for id in ["123456789012345678901234567890", "1.0", "1e400", "-0", "null", r#""\u00e9\ud800""#] {
        for method in ["release", "fly"] {
            let answer =
                client.exchange(format!(r#"{{"jsonrpc": "2.0", "id": {id}, "method": "{method}"}}"#).as_bytes());
            assert!(answer.starts_with(&format!(r#"{{"jsonrpc":"2.0","id":{id},"#)), "{answer}");
        }
    }
}

#[test]
fn a_callers_variables_can_be_read_set_and_traced_to_their_origin() {
    let (mut client, folder) = (Client::new(), shop_folder());
    let start = client.call("load", json!({"classpath": [folder.path()], "main": "Shop"}))["state"].take();
    for place in ["break share", "break Shop.share", "Shop.shar", "Shop:99", "write Item.prize"] {
        assert_eq!(client.ask("run", json!({"state": start, "until": [place]}))["error"]["code"], -32602, "{place}");
    }
    let mut share = client.call("run", json!({"state": start, "until": ["Plugin.run", "Shop:17"]}));
    assert_eq!((&share["breakpoint"], &share["unknown"]), (&json!("Shop:17"), &json!(["Plugin.run"])));
    let share = share["state"].take();
    let base = |state: &Value| json!({"state": state, "frame": 1, "variable": "base"});
    assert_eq!(client.call("inspect", base(&share))["variable"]["value"], 6);
    assert!(client.ask("inspect", json!({"state": share, "frame": 2}))["error"].is_object());

    let found = client.call("origin", json!({"state": share, "variable": "total"}));
    let last = found["steps"].as_array().unwrap().last().unwrap();
    assert_eq!((&found["source"], &last["text"], &last["step"]), (&json!("produced"), &json!("imul"), &found["step"]));
    assert_eq!(client.call("step", json!({"state": found["state"]}))["events"][0]["op"], "imul");

    let set = client.call("set", json!({"state": share, "frame": 1, "variable": "base", "value": 9}));
    let later = client.call("step", json!({"state": set["state"], "count": 2}))["state"].take();
    assert_eq!(client.call("inspect", base(&later))["variable"]["value"], 9);
    let found = client.call("origin", base(&later));
    assert_eq!((&found["source"], &found["step"]), (&json!("edited"), &set["step"]));
}

#[test]
fn what_asm_makes_can_be_verified_and_defined() {
    let mut client = Client::new();
    let main = ".method public static main([Ljava/lang/String;)V\n.limit stack 2\nCODE\nreturn\n.end method\n";
    for (parent, code, verdict) in
        [("Base", "nop", "ok"), ("Base", "iadd", "VerifyError"), ("Lost", "nop", "incomplete")]
    {
        let source = format!(".class public Base\n.class public Main\n.super {parent}\n{}", main.replace("CODE", code));
        let classes = client.call("asm", json!({"source": source}));
        let judged = client.call("verify", classes.clone());
        assert_eq!((&judged["verdict"], &judged["reports"][0]["verdict"]), (&json!(verdict), &json!("ok")), "{judged}");
        assert_eq!(judged["reports"][1]["findings"].as_array().unwrap().len(), usize::from(code == "iadd"));
        assert_eq!(client.call("define", classes)["verdict"] == "ok", verdict == "ok");
    }
    let refusal = client.ask("asm", json!({"source": format!(".class Main\n{}", main.replace("CODE", "fly"))}));
    assert!(refusal["error"]["message"].as_str().unwrap().starts_with("source:4:1: "), "{refusal}");
}

#[test]
fn define_judges_and_runs_each_class_on_its_own_fork() {
    let class = |code: &str| {
        let source = format!(
            ".class public Main\n.method public static main([Ljava/lang/String;)V\n.limit stack 4\n.limit locals 1\n{code}\nreturn\n.end method\n"
        );
        BASE64_STANDARD.encode(&jvmspec::asm::assemble("Main.j", source, &()).unwrap()[0].1)
    };
    let print = "getstatic java/lang/System/out Ljava/io/PrintStream;\naload_0\narraylength\ninvokevirtual java/io/PrintStream/print(I)V";
    let close = "getstatic java/lang/System/out Ljava/io/PrintStream;\ninvokevirtual java/io/PrintStream/close()V";
    let cases = [
        (json!({"classes": [class(close)]}), "ok", "ending", "exit"),
        (json!({"classes": {"Main": class(print)}, "args": ["a", "b"]}), "ok", "stdout", "2"),
        (json!({"classes": [class("aconst_null\nathrow")]}), "ok", "exception", "java.lang.NullPointerException"),
        (json!({"classes": [class("iadd")]}), "VerifyError", "ending", "uncaught"),
        (json!({"classes": [class("iadd")], "flags": ["--no-verify"]}), "ok", "ending", "stuck"),
        (json!({"classes": [class("Again:\ngoto Again")], "max_steps": 1000}), "ok", "ending", "budget"),
        (json!({"classes": ["yv66vg=="]}), "ClassFormatError", "exception", "java.lang.ClassFormatError"),
    ];
    let mut client = Client::new();
    for (params, verdict, key, value) in cases {
        let result = client.call("define", params);
        assert_eq!((&result["verdict"], &result["outcome"][key]), (&json!(verdict), &json!(value)), "{result}");
    }
}

#[test]
fn the_python_client_of_the_manual_works() {
    let client = include_str!("../../examples/client.py");
    assert!(include_str!("../../notes/serve.md").contains(client) && client.lines().count() <= 20);
    let (folder, ours) = (shop_folder(), Path::new(env!("CARGO_BIN_EXE_jvmspec")).parent().unwrap());
    let path = format!("{}:{}", ours.display(), std::env::var("PATH").unwrap());
    let output =
        Command::new("python3").args(["-c", client]).arg(folder.path()).arg("Shop").env("PATH", path).output().unwrap();
    let text = String::from_utf8_lossy(&output.stdout);
    assert!(text.starts_with("0 bipush []\n2 istore_1 [6]\n") && text.ends_with("nobody\n43\n-1\n"), "{output:?}");
}
