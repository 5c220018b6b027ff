//! Testing a VM that is written in Rust from its own `cargo test`. `examples/toy` is a whole one.
//!
//! ```no_run
//! use jvmspec::subject::{self, Ending, Job, Subject};
//!
//! struct MyVm;
//!
//! impl Subject for MyVm {
//!     fn run(&self, job: &mut Job) -> Result<Ending, Box<dyn std::error::Error>> {
//!         let class = job.class(&job.main).ok_or("there is no main class")?;
//!         // Run it, and write what it prints to `job.stdout`.
//!         Ok(Ending::Exit(0))
//!     }
//! }
//!
//! let tested = subject::test(MyVm, &["arithmetic/"])?;
//! assert!(tested.has_passed(), "{tested}");
//! # anyhow::Ok(())
//! ```
//!
//! For other cases or settings, give [`Launcher::of_subject`] to a [`Differ`].

pub use crate::conformance::Ending;
pub use crate::vm::{Job, Subject, TRACE_VARIABLE};

use crate::diff::report::{Tally, Told};
use crate::diff::{Differ, Finding, Settings, Source, not_applicable};
use crate::jdk::Jdk;
use crate::profile::{Overrides, Profile};
use crate::vm::Launcher;
use anyhow::Result;
use std::fmt;
use std::num::NonZeroUsize;

/// How many failures a report gives with their steps.
const SHOWN: usize = 5;

/// What came of a test. It shows as a report.
#[derive(Debug)]
pub struct Tested {
    /// What the VM was found to have.
    pub profile: Profile,
    /// The verdict on each case.
    pub findings: Vec<Finding>,
}

/// Probes a VM, and runs those cases of the suite that apply to it and match one of `patterns`, or all that apply. A pattern
/// is part of a name, or a section such as `5.4.6`. The model uses the JDK of `JAVA_HOME`, or else the one on `PATH`.
pub fn test(subject: impl Subject, patterns: &[&str]) -> Result<Tested> {
    let sources = Source::suite(&patterns.iter().map(|&pattern| pattern.into()).collect::<Vec<_>>())?;
    let mut differ = Differ::new(Jdk::locate(None)?, vec![Launcher::of_subject(subject)], Settings::default());
    differ.probe(&sources, &Overrides::default())?;
    let (jobs, mut findings) = (std::thread::available_parallelism().map_or(1, NonZeroUsize::get), Vec::new());
    let receive = |finding| {
        findings.push(finding);
        Ok(())
    };
    differ.judge_all(&sources, jobs, || (), receive)?;
    Ok(Tested { profile: differ.profiles()[0].clone(), findings })
}

impl Tested {
    /// The cases that apply and do not pass. A known departure, which HotSpot makes too, passes.
    pub fn failures(&self) -> impl Iterator<Item = &Finding> {
        self.findings.iter().filter(|finding| finding.is_open_or_failed())
    }

    /// Whether some case applies, and all that do pass.
    pub fn has_passed(&self) -> bool {
        self.failures().next().is_none() && self.findings.iter().any(|finding| finding.verdict.is_pass())
    }
}

impl fmt::Display for Tested {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Profile:\n{}", self.profile)?;
        let (findings, mut told): (Vec<_>, _) = (self.findings.iter().collect(), Told::default());
        self.failures().take(SHOWN).try_for_each(|finding| f.write_str(&told.text(finding, false)))?;
        let more = self.failures().skip(SHOWN).map(|finding| format!("{}: {}\n", finding.case, finding.verdict));
        writeln!(f, "{}{}", more.collect::<String>(), Tally::of(&findings))?;
        not_applicable(&self.findings).next().map_or(Ok(()), |next| writeln!(f, "{next}"))
    }
}
