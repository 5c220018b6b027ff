//! The three commands as a user calls them.

use super::*;
use crate::jvmspec;

const DIVIDE: &str = "getstatic java/lang/System/out Ljava/io/PrintStream;\ndup\nldc \"<b>&\\u001b\"\n\
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V\nbipush -7\niconst_3\nirem\n\
    invokevirtual java/io/PrintStream/println(I)V\nreturn";

fn folder() -> tempfile::TempDir {
    let folder = tempfile::Builder::new().prefix("é a").tempdir().unwrap();
    std::fs::create_dir(folder.path().join("cases")).unwrap();
    std::fs::write(folder.path().join("cases/rest.j"), source(DIVIDE, "")).unwrap();
    assembled("return", "").write_classes(&folder.path().join("cases/empty")).unwrap();
    folder
}

#[test]
fn traces_are_written_and_checked() {
    let folder = folder();
    let run = |args: &[&str]| jvmspec(folder.path(), args);
    assert_eq!(run(&["trace", "-o", "model.jsonl", "cases/rest.j"]), (0, "<b>&\u{1b}\n-1\n".into()));
    assert_eq!(run(&["trace", "--vm", &faults::faulty_vm("irem"), "-o", "vm.jsonl", "cases/rest.j"]).0, 0);
    let (status, text) = run(&["check", "model.jsonl", "vm.jsonl"]);
    let wanted = "model.jsonl: all 9 steps agree\nvm.jsonl:9: stack[1] is 2 on the VM, and -1 on the model\n";
    assert!(status == 1 && text.starts_with(wanted) && text.contains("JVMS §6.5.irem"), "{text}");

    let whole = std::fs::read_to_string(folder.path().join("model.jsonl")).unwrap();
    std::fs::write(folder.path().join("cut.jsonl"), whole.lines().take(4).collect::<Vec<_>>().join("\n")).unwrap();
    assert_eq!(
        run(&["check", "cut.jsonl"]),
        (2, "cut.jsonl:4: the trace is cut off: it ends without an outcome\n".into())
    );
    let (status, text) = run(&["check", "-cp", "nowhere", "model.jsonl"]);
    assert!(status == 2 && text.contains("the main class Main is not in \"nowhere\""), "{text}");
}

#[test]
fn each_report_names_the_instruction() {
    let (folder, vm) = (folder(), faults::faulty_vm("irem"));
    let (status, text) =
        jvmspec(folder.path(), &["diff", "--vm", &vm, "--json", "--junit", "r.xml", "--html", "r.html", "cases"]);
    let lines: Vec<serde_json::Value> = text.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(
        (status, lines.len(), &lines[0]["case"], &lines[0]["verdict"]),
        (1, 2, &"cases/empty".into(), &"agrees".into())
    );
    assert_eq!(
        (&lines[1]["clause"], &lines[1]["difference"]["culprit"]["op"]),
        (&"JVMS §6.5.irem".into(), &"irem".into())
    );
    let read = |file| std::fs::read_to_string(folder.path().join(file)).unwrap();
    let (xml, html) = (read("r.xml"), read("r.html"));
    assert!(xml.contains("tests=\"2\"") && xml.contains("<failure message=\"violates JVMS §6.5.irem\""), "{xml}");
    assert!(html.contains("<mark>-1</mark>") && html.contains("<mark>2</mark>"), "{html}");
    assert!(html.contains("&lt;b&gt;&amp;\\u{1b}") && !html.contains("src=") && !html.contains("<link"), "{html}");
}

#[test]
fn a_known_crash_of_hotspot_fails_with_its_remark_and_leaves_no_report() {
    let folder = folder();
    let case = include_str!("../../../conformance/cases/selection/old_override_past_static.j");
    let (_, code) = case.split_once("\n\n").unwrap();
    let heir = ".bytecode 52.0\n.class Heir\n.super Target\n.method public m()V\nreturn\n.end method\n";
    std::fs::write(folder.path().join("crash.j"), code.replacen("new Target", "new Heir\nnew Target", 1) + heir)
        .unwrap();
    let (status, text) = jvmspec(folder.path(), &["diff", "--vm", &java("-XX:-CreateCoredumpOnCrash"), "crash.j"]);
    assert!(status == 1 && text.contains(": crashed (") && text.contains("remark select-table-crash"), "{text}");
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 2);
}

#[test]
fn a_vm_that_crashes_hangs_or_lies_is_at_fault() {
    let folder = folder();
    for (script, verdict) in [("kill -SEGV $$", "crashed"), ("sleep 600", "hung"), ("echo 5", "violates")] {
        let vm = format!("sh -c '{script}'");
        let (status, text) = jvmspec(folder.path(), &["diff", "--timeout", "1", "--vm", &vm, "cases/empty"]);
        assert!(status == 1 && text.starts_with(&format!("cases/empty: {verdict}")), "{text}");
    }
    for args in [["diff", "--vm", "./no-such-vm", "cases"], ["diff", "--vm", "true", "no-such-case"]] {
        let (status, text) = jvmspec(folder.path(), &args);
        assert!(status == 2 && text.contains("no-such-"), "{text}");
    }
}

#[test]
fn the_suite_is_scored_by_section() {
    let (status, text) =
        jvmspec(folder().path(), &["diff", "--vm", &faults::faulty_vm("i2b"), "--only", "conversions/i2b"]);
    let row = text.lines().find(|line| line.trim_start().starts_with("§6.5.i2b"));
    assert!(status == 1 && row.is_some_and(|row| row.contains("violates")), "{text}");
}

#[test]
fn failures_are_grouped_by_cause_and_a_baseline_only_shrinks() {
    let (folder, vm) = (folder(), faults::faulty_vm("irem"));
    let write = |name: &str, text: String| std::fs::write(folder.path().join("cases").join(name), text).unwrap();
    let diff = |more: &[&str]| jvmspec(folder.path(), &[&["diff", "--vm", &vm, "cases"], more].concat());
    write("longer.j", source(&format!("nop\nnop\n{DIVIDE}"), ""));
    let (status, text) = diff(&["--html", "r.html"]);
    let cause = " 1. a wrong value from irem (JVMS §6.5.irem; 2 cases)\n    cases/rest.j: stack[1] is 2 on the VM";
    assert!(status == 1 && text.contains(cause) && !text.contains(" 2. "), "{text}");
    let page = std::fs::read_to_string(folder.path().join("r.html")).unwrap();
    for link in page.split("href=\"#").skip(1) {
        assert!(page.contains(&format!("id=\"{}\"", link.split('"').next().unwrap())), "{link:.40}");
    }
    assert!(page.contains("href=\"#rule-irem\"") && page.contains("jvms-6.html#jvms-6.5.irem"));

    assert_eq!(diff(&["--skip", "longer", "--baseline", "known.txt", "--update-baseline"]).0, 0);
    assert_eq!(diff(&["--skip", "longer", "--baseline", "known.txt"]).0, 0);
    assert_eq!(diff(&["--baseline", "known.txt"]).0, 1);
    write("rest.j", source("return", ""));
    let (status, text) = diff(&["--skip", "longer", "--baseline", "known.txt"]);
    assert!(status == 1 && text.contains("cases/rest.j passes now"), "{text}");
}
