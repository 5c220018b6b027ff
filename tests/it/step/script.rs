//! `jvmspec step` with its commands from a pipe.

use super::{HERE, shop_folder};
use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

/// The exit status, standard output and standard error.
pub fn step(folder: &Path, args: &[&str], script: &str) -> (i32, String, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_jvmspec"));
    command.arg("step").args(args).current_dir(folder).env_remove("CLASSPATH").env_remove("CLICOLOR_FORCE");
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    _ = child.stdin.take().unwrap().write_all(script.as_bytes());
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

pub fn assert_in_order(text: &str, parts: &[&str]) {
    parts.iter().fold(text, |rest, part| {
        rest.split_once(part).unwrap_or_else(|| panic!("{part:?} is missing or too early in:\n{text}")).1
    });
}

#[test]
fn a_script_sees_the_state_and_another_process_resumes_it() {
    let folder = shop_folder();
    let script = "\u{feff}# a comment\r\n\r\ncatch\r\ncont\nwhy\nbt\nup\nprint item\nprint prices[1..2]\nlist\ndisas\nclasses\n\
        stop at Shop:40\nc\ninfo threads\nmonitors\nsave \"a position\"\nquit\nbogus\n";
    let (status, out, err) = step(folder.path(), &["--source-path", HERE, "Shop"], script);
    assert_eq!((status, &err[..]), (0, ""));
    let parts = [
        "Shop.main (Shop.java:26) pc 0",
        "pending: java.lang.ArithmeticException: / by zero (raised)",
        "rule: idiv, JVMS §6.5.idiv",
        "before: 42, 0",
        "#1  Shop.main (Shop.java:34)",
        "int price = 43",
        "int [1] = 0",
        "=>   34              System.out.println(share(",
        "=>   95: invokestatic Shop.share(II)I",
        "Shop$Item: initialized",
        "int made = 12",
        "nobody\n43\n",
        "\"clerk\" running",
        "is owned by thread",
    ];
    assert_in_order(&out, &parts);

    let (status, out, _) = step(folder.path(), &["--resume", "a position"], "set item.price = 5\nrc\ndelete\nc\n");
    assert_eq!(status, 0);
    assert_in_order(&out, &["Shop.java:40", "Branch 1", "(raised)", "-1\nThe program has exited with status 0."]);
    assert!(!out.contains("nobody"), "{out}");
}

#[test]
fn mistakes_are_named_and_the_script_goes_on() {
    let folder = shop_folder();
    let script =
        "bogus\nprint nothing\nset args = 1\nstep x\nframe 9\nswitch 2\nsave Shop.class/x\nprint args.length\n";
    let (status, out, err) = step(folder.path(), &["Shop", "a"], script);
    assert_eq!((status, err.lines().count()), (2, 7), "{err}");
    assert_in_order(
        &err,
        &["line 1: there is no command `bogus`", "line 3: cannot set args", "cannot write Shop.class/x"],
    );
    assert!(out.ends_with("int args.length = 1\n"), "{out}");

    for (args, message) in [(&["--resume", "Shop.class"][..], "cannot resume Shop.class"), (&["Missing"], "main class")]
    {
        let (status, _, err) = step(folder.path(), args, "");
        assert!(status == 2 && err.contains(message), "{err}");
    }
}

#[test]
fn a_breakpoint_is_set_once_and_only_where_it_can_stop() {
    let script =
        "break 24\nbreak 26\nbreak 34 if dd == 1\nwatch Shop.nope\nwatch iten.price\nuntil shar\nwatch Item.price\n";
    let (status, out, err) = step(shop_folder().path(), &["Shop"], script);
    assert_in_order(&out, &["1: Shop.java:26  (line 24 has no code)", "1: Shop.java:26", "2: write Item.price"]);
    assert_in_order(&err, &["`dd` is no variable", "Shop has no field nope", "iten.price is no variable", "`shar`"]);
    assert_eq!(status, 2);
}

#[test]
fn saving_never_replaces_what_is_not_a_plain_file() {
    let folder = shop_folder();
    let pipe = folder.path().join("pipe");
    assert!(Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    let reader = std::thread::spawn(move || std::fs::read(pipe).unwrap());
    assert_eq!(step(folder.path(), &["Shop"], "save pipe\n").0, 0);
    assert!(!folder.path().join("pipe").is_file());
    assert!(reader.join().unwrap().starts_with(b"jvmspec position 2 "));
}

#[test]
fn it_starts_inside_boot_keeps_to_a_budget_and_answers_in_json() {
    let folder = shop_folder();
    let (_, out, _) = step(folder.path(), &["--boot", "Shop"], "break System.initPhase2\nc\nsi\nrsi 2\nstart\n");
    assert_in_order(&out, &["step 0,", "System.initPhase2", "System.initPhase2", "Shop.main"]);

    let (_, out, _) = step(folder.path(), &["--json", "--max-steps", "9000000", "Shop", "forever"], "c\n");
    let last: serde_json::Value = serde_json::from_str(out.lines().last().unwrap()).unwrap();
    assert_eq!((last["step"].as_u64(), last["frame"]["line"].as_u64()), (Some(9_000_000), Some(50)));
}

#[test]
fn a_programs_names_and_strings_cannot_drive_the_terminal() {
    let script = "catch\nc\nlocals\nprint $local2\ndisas\nclasses\nlist\nwhy\norigin $local2\nprint $local2.x\n";
    let (_, out, err) = step(HERE.as_ref(), &["Markup.j"], script);
    assert!(out.contains(r"alert(4)>\u{1b}c") && !out.contains('\x1b') && !err.contains('\x1b'), "{out}{err}");
}

#[test]
fn it_replays_each_schedule_that_explore_prints() {
    let folder = tempfile::tempdir().unwrap();
    let source = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/LostUpdate.java");
    let (_, program) = jvmspec::launch::ProgramArgs::new([source]).unwrap().load().unwrap();
    program.write_classes(folder.path()).unwrap();
    let mut explore = Command::new(env!("CARGO_BIN_EXE_jvmspec"));
    let found = explore.args(["explore", "--json", "-cp", ".", "LostUpdate"]).current_dir(&folder).output().unwrap();
    let lines = serde_json::Deserializer::from_slice(&found.stdout).into_iter::<serde_json::Value>().flatten();
    let outcomes = Vec::from_iter(lines.filter(|line| line["stdout"].is_string()));
    assert_eq!(outcomes.len(), 3);
    for outcome in outcomes {
        let args = ["--schedule", outcome["schedule"].as_str().unwrap(), "-cp", ".", "LostUpdate"];
        let (_, out, err) = step(folder.path(), &args, "break run\nc 2\nrsi 3\ndelete\nc\n");
        assert!(
            out.contains(&format!("\n{}The program has exited", outcome["stdout"].as_str().unwrap())),
            "{out}{err}"
        );
    }
}

/// Writes the classes of a program that prints `version` from its main class, and then from another.
fn build(folder: &Path, version: u8) {
    let print = format!(
        "getstatic java/lang/System/out Ljava/io/PrintStream;\nbipush {version}\ninvokevirtual java/io/PrintStream/print(I)V"
    );
    let source = format!(
        ".class public App\n.method public static main([Ljava/lang/String;)V\n{print}\ninvokestatic Late/run()V\nreturn\n.end method
        .class Late\n.method static run()V\n{print}\nreturn\n.end method"
    );
    for (name, bytes) in jvmspec::asm::assemble("App.j", source, &()).unwrap() {
        std::fs::write(folder.join(name + ".class"), bytes).unwrap();
    }
}

#[test]
fn a_position_does_not_go_on_with_the_classes_of_another_build() {
    let folder = tempfile::tempdir().unwrap();
    build(folder.path(), 7);
    step(folder.path(), &["App"], "save early\nc\ngoto main\nsave late\n");
    let resume = |position| step(folder.path(), &["--resume", position], "c\n").1;
    build(folder.path(), 7);
    assert!(resume("early").contains("77\n"));
    build(folder.path(), 8);
    assert_in_order(&resume("early"), &["7\n", "App.class as it was when the run began, but it has changed"]);
    assert!(resume("late").contains("77\n"));
}
