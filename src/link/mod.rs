//! Finding the instructions that would fail to link, without running any.
//!
//! `places` says where each class is. `linker` has the model load, verify and resolve, and is all that touches it.
//! `scan` puts each instruction to the linker, for every class or for what `reach` finds. `cause` words an error, for
//! this command and for `at_run_time`.

mod at_run_time;
mod cause;
mod hints;
mod linker;
mod modules;
mod places;
mod reach;
mod report;
mod scan;

pub use at_run_time::{explain, explain_pending};
pub use cause::{Cause, Concerned};
pub use report::{Finding, Report, Use};

use crate::classpath::ClassPath;
use crate::jdk::Jdk;
use crate::verify::{Input, Settings};
use anyhow::Result;
use linker::Linker;
use places::Places;
use rayon::prelude::*;
use scan::Problem;

/// What to check.
pub struct Job<'a> {
    /// The class library.
    pub jdk: &'a Jdk,
    /// The classes to check, in the order in which a class loader would search them.
    pub inputs: &'a [Input],
    /// Where other classes are looked for after those.
    pub class_path: &'a ClassPath,
    /// How classes are judged.
    pub settings: Settings,
    /// Modules of the JDK that are resolved besides the default ones.
    pub added_modules: Vec<String>,
    /// The class, in internal form, from whose `main` the code to check can be reached. Without it all inputs are checked.
    pub main: Option<String>,
}

impl Job<'_> {
    /// Finds all that would fail to link. Each web application among the inputs has a class loader of its own.
    pub fn run(&self) -> Result<Report> {
        let mut report = Report::default();
        for war in places::wars(self.inputs) {
            let places = Places::new(self, war.as_deref())?;
            let linker = Linker::new(&places)?;
            let (checked, mut problems) = match &self.main {
                Some(main) => reach::check_from(linker, main)?,
                None => (places.subjects.clone(), check_all(&linker, &places.subjects)),
            };
            problems.extend(places.differing_copies(&checked));
            report.add(&places, checked, problems);
        }
        Ok(report)
    }
}

/// Each core has a machine of its own, which loads what its share of the classes needs.
fn check_all(linker: &Linker, classes: &[String]) -> Vec<Problem> {
    let shares = classes.par_chunks(classes.len().div_ceil(2 * rayon::current_num_threads()).max(256));
    let check = |share: &[String]| {
        let mut linker = linker.clone();
        share.iter().flat_map(|name| scan::whole_class(&mut linker, name)).collect::<Vec<_>>()
    };
    shares.flat_map_iter(check).collect()
}
