//! What the cases say about themselves is true, and what is stored for them is up to date.

use super::{CASES, assert_each};
use anyhow::ensure;
use jvmspec::conformance::{self, Index, MAIN_CLASS};
use std::collections::{BTreeMap, BTreeSet};

#[test]
fn the_suite_is_large_and_each_name_is_its_own() {
    let names: BTreeSet<_> = CASES.iter().map(|case| &case.name).collect();
    assert_eq!(names.len(), CASES.len());
    assert!(names.len() >= 400);
}

#[test]
fn each_section_is_in_the_index() {
    let rows = include_str!("../../../spec-index/sections.tsv").lines().map(|row| row.split('\t').collect::<Vec<_>>());
    let sections: BTreeSet<_> = rows.map(|row| format!("{} §{}", row[0], row[1])).collect();
    assert_each(|case| {
        let unknown: Vec<_> = case.header.sections.iter().filter(|section| !sections.contains(*section)).collect();
        ensure!(unknown.is_empty(), "there is no {unknown:?}");
        Ok(())
    });
}

#[test]
fn each_cited_remark_exists_and_each_on_hotspot_has_a_case() {
    let remarks = include_str!("../../../notes/remarks.md").split("\n## ").skip(1);
    let remarks: BTreeMap<_, _> = remarks.filter_map(|remark| remark.split_once('\n')).collect();
    let cited: BTreeSet<_> = CASES.iter().filter_map(|case| case.header.remark.as_deref()).collect();
    let unknown: Vec<_> = cited.iter().filter(|slug| !remarks.contains_key(*slug)).collect();
    let uncited = remarks.iter().filter(|(slug, text)| text.contains("**HotSpot**") && !cited.contains(*slug));
    assert_eq!((unknown, uncited.map(|(slug, _)| slug).collect::<Vec<_>>()), (vec![], vec![]));
}

#[test]
fn each_recording_is_of_the_code_as_it_is_now() {
    let index = Index::embedded().unwrap();
    assert_each(|case| {
        let is_whole = case.classes().contains_key(MAIN_CLASS) && case.trace().is_some();
        ensure!(index.is_current(case) && is_whole, "run `jvmspec cases record --changed`");
        Ok(())
    });
}

#[test]
fn nothing_is_recorded_but_the_cases() {
    let names: BTreeSet<_> = CASES.iter().map(|case| case.name.as_str()).collect();
    let is_of_a_case = |file: &str| file.match_indices('/').any(|(end, _)| names.contains(&file[..end]));
    let recorded = conformance::files().filter_map(|(file, _)| file.strip_prefix("recorded/"));
    assert_eq!(recorded.filter(|file| !is_of_a_case(file)).collect::<Vec<_>>(), ["index.tsv"]);
}
