//! A toy JVM with no class library, and how jvmspec tests it. `notes/new-vm.md` goes with it.
//!
//! ```text
//! cargo test --example toy                                # in this process, through `Subject`
//! cargo build --example toy
//! jvmspec diff --vm 'target/debug/examples/toy --bug'     # as a launcher
//! ```

mod class_file;
mod interpreter;

use interpreter::Toy;
use jvmspec::subject::{Ending, Job, Subject, TRACE_VARIABLE};
use std::error::Error;
use std::path::PathBuf;
use std::process::ExitCode;

fn main() -> Result<ExitCode, Box<dyn Error>> {
    let trace = std::env::var_os(TRACE_VARIABLE).map(PathBuf::from);
    let mut job = Job::new(std::env::args_os().skip(1), trace.as_deref())?;
    let toy = Toy { has_bug: std::env::args_os().any(|word| word == "--bug") };
    match toy.run(&mut job)? {
        Ending::Exit(status) => Ok(ExitCode::from(status as u8)),
        Ending::Uncaught(class) => Err(class.into()),
    }
}

#[test]
fn passes_each_case_that_applies() {
    let tested = jvmspec::subject::test(Toy::default(), &[]).unwrap();
    assert!(tested.has_passed(), "{tested}");
}
