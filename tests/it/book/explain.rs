//! `jvmspec explain`.

use super::without_jdk;
use jvmspec::book::explain::explain;
use jvmspec::book::sections::SECTIONS;
use jvmspec::conformance;
use jvmspec::model::classfile::OPCODES;

fn printed(args: &[&str]) -> String {
    let output = without_jdk(&[&["explain"], args].concat());
    assert!(output.status.success(), "{args:?}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn all_202_opcodes_are_explained_with_their_listed_exceptions() {
    let cases = conformance::cases().unwrap();
    let rows: Vec<_> = include_str!("../../../spec-index/opcodes.tsv").lines().skip(1).collect();
    assert_eq!((rows.len(), OPCODES.len()), (202, 202));
    for row in rows {
        let [number, mnemonic, section, linking, run_time] = row.split('\t').collect::<Vec<_>>()[..] else { panic!() };
        let [answer, by_number] =
            [mnemonic, number].map(|what| serde_json::to_string(&explain(what, &cases).unwrap()).unwrap());
        assert_eq!(answer, by_number);
        // The class that `multianewarray` cannot access is an error of resolution.
        let listed =
            linking.split(',').take(if mnemonic == "multianewarray" { 1 } else { 9 }).chain(run_time.split(','));
        for wanted in ["Encoding", "Operand stack", "Verifier", "pub fn ", mnemonic, section].into_iter().chain(listed)
        {
            assert!(answer.contains(wanted), "{mnemonic} lacks {wanted}");
        }
    }
}

#[test]
fn each_section_is_explained() {
    for section in SECTIONS.iter() {
        let answer = explain(&section.to_string(), &[]).unwrap();
        assert!(
            answer.title.contains(section.title) && serde_json::to_string(&answer).unwrap().contains(&section.url())
        );
    }
}

#[test]
fn each_kind_of_topic_is_answered_without_a_jdk() {
    for (args, wanted) in [
        (&["iload_2"][..], "28 (0x1c)"),
        (&["IDIV"], "…, value1 (int), value2 (int) → …, result (int)"),
        (&["0xb7"], "pub fn invokespecial("),
        (&["202"], "breakpoint, reserved"),
        (&["5.4.6"], "fn select_for_class("),
        (&["JLS", "12.4.2"], "jls-12.html#jls-12.4.2"),
        (&["JVMS §5.5"], "fn continue_initializing("),
        (&["java.lang.ArrayStoreException"], "aastore"),
        (&["monitor-unbalanced"], "HotSpot"),
        (&["can_override"], "pub fn can_override("),
    ] {
        let text = printed(args);
        assert!(text.contains(wanted) && !text.contains("#[inline") && !text.contains('\x1b'), "{args:?}:\n{text}");
    }
    let json: serde_json::Value = serde_json::from_str(&printed(&["--json", "iadd"])).unwrap();
    assert_eq!(json["title"], "iadd");
}

#[test]
fn a_typo_gets_suggestions_and_nonsense_an_error() {
    for (what, wanted) in [
        ("invokespecail", "Did you mean: invokespecial"),
        ("NoSuchMethod", "Did you mean: NoSuchMethodError"),
        ("5.4.6.1", "5.4.6 (Method Selection)"),
        ("256", "from 0 to 255"),
        ("", "Give a mnemonic"),
        ("jlé\x1b[2J", "\\u{1b}"),
    ] {
        let output = without_jdk(&["explain", what]);
        let message = String::from_utf8(output.stderr).unwrap();
        assert!(output.status.code() == Some(2) && output.stdout.is_empty() && message.contains(wanted), "{message}");
    }
}
