//! The first example of each page of the manual runs as it is written, and prints what the page shows.

use super::jvmspec;
use std::io::{BufRead, BufReader};
use std::os::unix::{fs::PermissionsExt, process::CommandExt};
use std::path::Path;
use std::process::{Command, Stdio};
use std::{env, fs};

/// The files that the examples speak of. The VM is wrong about one number.
#[rustfmt::skip]
const FILES: &[(&str, &str)] = &[
    ("myvm", "#!/bin/bash\nset -o pipefail\njava -XX:TieredStopAtLevel=1 \"$@\" | sed -u s/^424242$/0/"),
    ("Failing.java", "class Failing { public static void main(String[] a) { System.out.println(424242); } }"),
    ("Main.j", ".class public Main\n.method public static main([Ljava/lang/String;)V\nreturn\n.end method"),
    ("App.java", "package com.example; class Main { public static void main(String[] a) { System.out.println(1); } }"),
    ("Old.java", "class Old { static double neg(double x) { return -x; } static int twice(int x) { return x + x; } }"),
    ("New.java", "class New { static double neg(double x) { return 0 - x; } static int twice(int x) { return 2 * x; } }"),
    ("known.txt", ""),
];

const SET_UP: &str = "set -e; mkdir build lib tests; javac -d classes App.java; jvmspec asm -d classes Main.j
    jar cfe app.jar com.example.Main -C classes .; cp -r classes build; cp classes/Main.class Generated.class
    for copy in old new lib lib/lib; do cp app.jar $copy.jar; done; cp Main.j tests
    jvmspec trace -o run.jsonl -cp classes Main";

/// What makes a long example short.
const SHORTER: &[(&str, &str)] = &[
    ("jvmspec diff", "jvmspec diff --only idiv_overflow"),
    ("--only idiv_overflow --vm './myvm' -cp", "--vm './myvm' -cp"),
    ("--time 20s", "--cases 5"),
    ("--cases 100000", "--cases 5"),
    ("address=5005", "address=0"),
];

/// A command, and the lines that are shown as its output.
type Example = (String, Vec<String>);

/// The commands in the first block of a page that has any, and those in the README's table.
fn examples(page: &str) -> Vec<Example> {
    let is_command = |line: &str| ["jvmspec ", "$ ", "java "].iter().any(|start| line.starts_with(start));
    let block = page.split("```").skip(1).step_by(2).find(|block| block.lines().any(is_command));
    let mut examples = Vec::<Example>::new();
    for line in block.unwrap_or("").lines().skip(1) {
        match examples.last_mut() {
            Some((_, shown)) if !is_command(line) => shown.push(line.into()),
            _ => examples.push((line.trim_start_matches("$ ").into(), vec![])),
        }
    }
    let table = page.split_once("| To | Run |").and_then(|(_, rest)| rest.split("\n\n").next()).unwrap_or("");
    examples.extend(table.split('`').filter(|it| it.starts_with("jvmspec ")).map(|it| (it.into(), vec![])));
    examples
}

fn shell(folder: &Path, command: &str) -> Command {
    let home = jvmspec::jdk::Jdk::locate(None).unwrap().home.clone();
    let bin = Path::new(env!("CARGO_BIN_EXE_jvmspec")).parent().unwrap();
    let path = format!("{}:{}/bin:{}", bin.display(), home.display(), env::var("PATH").unwrap());
    let mut shell = Command::new("bash");
    shell.args(["-c", &format!("exec 2>&1; {command}")]).env("PATH", path).env("JAVA_HOME", home).current_dir(folder);
    shell.stdin(Stdio::null()).stdout(Stdio::piped()).process_group(0);
    shell
}

fn run(folder: &Path, (command, shown): &Example) {
    let command = SHORTER.iter().fold(command.clone(), |command, (long, short)| command.replace(long, short));
    if command.contains("--web") || command.contains("jdwp") {
        let mut server = shell(folder, &format!("exec {command}")).spawn().unwrap();
        let first = BufReader::new(server.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        server.kill().and_then(|()| server.wait()).unwrap();
        return assert!(first.contains("http://") || first.starts_with("Listening for"), "{command}: {first}");
    }
    let output = shell(folder, &command).output().unwrap();
    let text = String::from_utf8(output.stdout).unwrap();
    let has_finding = ["jvmspec explore", "Old.java", "Failing.java"].iter().any(|it| command.contains(it));
    assert_eq!(output.status.code(), Some(has_finding.into()), "{command}:\n{text}");
    let mut lines = text.lines();
    // The counts of steps in a schedule are those of one JDK.
    for line in shown.iter().filter(|line| *line != "…" && !line.contains("schedule: ")) {
        assert!(lines.any(|printed| printed.starts_with(line)), "{command} does not print `{line}`:\n{text}");
    }
}

#[test]
fn the_first_example_of_each_page_runs() {
    let (root, scratch) = (Path::new(env!("CARGO_MANIFEST_DIR")), tempfile::tempdir().unwrap());
    let folder = scratch.path();
    FILES.iter().for_each(|(name, text)| fs::write(folder.join(name), text).unwrap());
    fs::set_permissions(folder.join("myvm"), fs::Permissions::from_mode(0o755)).unwrap();
    std::os::unix::fs::symlink(root.join("examples"), folder.join("examples")).unwrap();
    assert!(shell(folder, SET_UP).status().unwrap().success());
    let (_, report) = jvmspec(folder, &["explore", "examples/LostUpdate.java"]);
    let schedule = report.lines().find_map(|line| line.trim().strip_prefix("schedule: ")).unwrap();

    let pages = fs::read_dir(root.join("notes")).unwrap().map(|entry| entry.unwrap().path());
    let (pages, mut without) = (pages.filter(|it| it.extension().unwrap() == "md"), Vec::new());
    for page in pages.chain([root.join("README.md")]) {
        let examples = examples(&fs::read_to_string(&page).unwrap());
        without.extend(examples.is_empty().then(|| page.file_stem().unwrap().to_str().unwrap().to_owned()));
        let copy = tempfile::tempdir().unwrap();
        assert!(Command::new("cp").arg("-a").arg(folder.join(".")).arg(copy.path()).status().unwrap().success());
        for (command, shown) in examples {
            let words = command.split(' ').map(|word| if word.starts_with("v1,") { schedule } else { word });
            run(copy.path(), &(Vec::from_iter(words).join(" "), shown));
        }
    }
    without.sort();
    // These are for reference. The client that `serve` shows has a test of its own.
    let expected = "architecture bugs-found glossary limits natives performance platform remarks serve";
    assert_eq!(without.join(" "), expected);
}
