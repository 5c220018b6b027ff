//! The table of natives against the JDK at hand. With `UPDATE=1`, the manual's table takes in what this JDK declares.

use super::JDK;
use jvmspec::jdk::natives::NATIVES;
use jvmspec::model::classfile::{ClassFile, Options};
use std::collections::BTreeMap;

const MANUAL: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/notes/natives.md");
const HEADING: &str = "| Class | Supported | Unsupported |\n|---|---|---|\n";

/// Whether each native is supported, by class and name.
type Table = BTreeMap<String, BTreeMap<String, bool>>;

/// The natives of a module, of which those that are supported must fit their descriptors.
fn declared(module: &str) -> Table {
    let (mut table, mut misfits) = (Table::new(), Vec::new());
    for class in JDK.image.classes(module) {
        let bytes = JDK.image.resource(module, &format!("{class}.class")).unwrap();
        let file = ClassFile::parse(bytes, Options { trusted: true, ..Options::default() }).unwrap();
        for method in file.methods.iter().filter(|method| method.access_flags.is_native()) {
            let (name, descriptor) = (file.utf8(method.name_index).to_string(), file.utf8(method.descriptor_index));
            let place = NATIVES.find(&class, &name, &descriptor.to_string());
            if place.is_some_and(|place| !NATIVES.fits(place, method.access_flags.is_static(), descriptor)) {
                misfits.push(format!("{class}.{name}{descriptor}"));
            }
            let is_polymorphic = method.access_flags.is_varargs() && class.starts_with("java/lang/invoke/");
            let is_supported = place.is_some() || (is_polymorphic && name != "linkToNative");
            *table.entry(class.replace('/', ".")).or_default().entry(name).or_insert(true) &= is_supported;
        }
    }
    assert_eq!(misfits, [""; 0]);
    table
}

fn parse(rows: &str) -> Table {
    let row = |line: &str| {
        let cells: Vec<&str> = line.split('|').collect();
        let names = |cell: usize| cells[cell].split_whitespace().map(move |name| (name.into(), cell == 2));
        (cells[1].trim_matches([' ', '`']).into(), names(2).chain(names(3)).collect())
    };
    rows.lines().map(row).collect()
}

fn render(table: &Table) -> String {
    let row = |(class, natives): (&String, &BTreeMap<String, bool>)| {
        let cell = |wanted| natives.iter().filter(|each| *each.1 == wanted).map(|each| each.0.clone() + " ").collect();
        let [supported, unsupported]: [String; 2] = [true, false].map(cell);
        format!("| `{class}` | {supported}| {unsupported}|\n")
    };
    table.iter().map(row).collect()
}

#[test]
fn natives_fit_their_descriptors_and_the_manual_lists_them() {
    ["java.management", "jdk.management"].into_iter().for_each(|module| _ = declared(module));
    let manual = std::fs::read_to_string(MANUAL).unwrap();
    let (introduction, rows) = manual.split_once(HEADING).unwrap();
    let mut table = parse(rows);
    for (class, natives) in declared("java.base") {
        table.entry(class).or_default().extend(natives);
    }
    let current = render(&table);
    if std::env::var_os("UPDATE").is_some() {
        std::fs::write(MANUAL, [introduction, HEADING, &current].concat()).unwrap();
    } else {
        let stale: Vec<&str> = current.lines().filter(|line| !rows.contains(line)).collect();
        assert!(stale.is_empty(), "run this test with UPDATE=1 for these rows: {stale:#?}");
    }
}
