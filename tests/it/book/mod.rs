//! `explain` and `book`, and the citations that they rest on.

mod citations;
mod conditions;
mod explain;
mod pages;
mod site;

use std::process::{Command, Output};

/// Runs jvmspec where it can find no JDK.
fn without_jdk(args: &[&str]) -> Output {
    Command::new(env!("CARGO_BIN_EXE_jvmspec")).args(args).env_clear().output().unwrap()
}

#[track_caller]
fn assert_none<T: std::fmt::Debug>(what: &str, found: impl IntoIterator<Item = T>) {
    let found: Vec<_> = found.into_iter().collect();
    assert!(found.is_empty(), "{} {what}: {:#?}", found.len(), &found[..found.len().min(40)]);
}
