//! The verdicts in `corners.txt`: ours by default and under `--strict`, and HotSpot's.

use super::hotspot;
use jvmspec::asm::assemble;
use jvmspec::jdk::Jdk;
use jvmspec::verify::{Library, Settings};

fn verdict(code: &str) -> &'static str {
    match code.trim_start_matches(['!', '+']) {
        "ok" => "ok",
        "F" => "ClassFormatError",
        "V" => "VerifyError",
        "N" => "NoClassDefFoundError",
        "I" => "IncompatibleClassChangeError",
        "?" => "incomplete",
        other => panic!("{other} is not a verdict"),
    }
}

fn class_file(major: &str, text: &str) -> Vec<u8> {
    let (mut source, mut end) = (format!(".bytecode {major}\n.class public T\n.frames off\n"), "");
    for line in text.replace('~', "java/lang/").split(", ") {
        let method = line.strip_prefix("m ").map(|descriptor| format!("public static m{descriptor}"));
        match method.or((line == "init").then(|| "public <init>()V".to_owned())) {
            Some(method) => {
                source += &format!(".method {method}\n.limit stack 4\n");
                end = ".end method\n";
            }
            None => source += &format!("{line}\n"),
        }
    }
    assemble("T.j", source + end, &()).unwrap_or_else(|error| panic!("{text}: {error}")).remove(0).1
}

#[test]
fn corner_cases_get_their_verdicts() {
    let jdk = Jdk::locate(None).unwrap();
    let lines = include_str!("corners.txt").lines().filter(|line| !line.is_empty() && !line.starts_with('#'));
    let rows: Vec<Vec<&str>> = lines.map(|line| line.splitn(4, ' ').collect()).collect();
    let classes: Vec<_> = rows.iter().map(|row| class_file(row[2], row[3])).collect();
    let theirs = hotspot(&jdk, None, classes.iter().cloned());
    let libraries = [false, true].map(|strict| Library::new(&jdk, [], Settings { strict, ..Settings::default() }));
    let mut wrong = Vec::new();
    for ((row, bytes), theirs) in rows.iter().zip(&classes).zip(theirs) {
        for (library, expected) in libraries.iter().zip(row) {
            let report = library.judge(bytes);
            if report.verdict != verdict(expected) {
                wrong.push(format!("{}\n  wanted {expected}, got {} {report}", row.join(" "), report.verdict));
            }
        }
        let agrees = theirs.starts_with(&verdict(row[0]).replace("incomplete", "NoClassDefFoundError"));
        if agrees == row[0].starts_with('!') && (jdk.feature >= 25 || !row[0].starts_with('+')) {
            wrong.push(format!("{}\n  HotSpot says {theirs}", row.join(" ")));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}
