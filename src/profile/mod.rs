//! What a VM has and lacks, and so which cases apply to it.
//!
//! A case has [`Needs`], which are measured from its run. A VM is probed for those, which gives its [`Profile`]; a file of
//! [`Overrides`] has the last word. A case that needs what the VM lacks is not applicable.

mod measure;
mod need;
mod next;
mod probe;

pub use measure::Needs;
pub use need::{Feature, LEVELS, Need};
pub use next::{Next, NotApplicable};
pub use probe::{common_needs, first_program};

use crate::classpath::read_file;
use crate::model::classfile::LATEST_MAJOR_VERSION;
use crate::vm::{Launcher, Limits};
use anyhow::{Context, Result, ensure};
use probe::{OLDEST, Prober};
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
use std::fmt;
use std::path::Path;

/// The major version of a class file, less this, is the edition of the JVMS that brought it.
const BEFORE_JAVA_1: u16 = 44;

/// What a user says of a VM, in place of what probes would find. A [`Profile`] is saved in this form too.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Overrides {
    /// The edition of the JVMS to judge by, such as 8.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub edition: Option<u16>,
    /// The oldest and the newest major version of a class file.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub versions: Option<(u16, u16)>,
    /// Opcodes, features, and starts of the names of library members, that the VM is taken to lack.
    pub lacks: Vec<String>,
    /// Those that it is taken to have. `all` stands for everything that `lacks` does not name.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub has: Vec<String>,
}

impl Overrides {
    /// Reads a JSON file.
    pub fn read(path: &Path) -> Result<Overrides> {
        let parse = |bytes: Vec<u8>| {
            let file: Overrides = serde_json::from_slice(bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes))?;
            let known: Vec<_> = common_needs().iter().map(Need::to_string).collect();
            for name in file.lacks.iter().chain(file.has.iter().filter(|name| *name != "all")) {
                let is_known = name.starts_with("java/") || known.contains(name);
                ensure!(is_known, "{name:?} is no opcode, feature or member of the library; see notes/new-vm.md");
            }
            ensure!(
                file.versions.is_none_or(|(oldest, newest)| oldest <= newest),
                "the oldest version must come first"
            );
            Ok(file)
        };
        parse(read_file(path)?).with_context(|| format!("cannot read the profile {}", path.display()))
    }

    /// Whether the VM has a need, if this says.
    fn settles(&self, need: &Need) -> Option<bool> {
        let name = need.to_string();
        let names = |entry: &String| if entry.starts_with("java/") { name.starts_with(entry) } else { name == *entry };
        if self.lacks.iter().any(names) {
            return Some(false);
        }
        self.has.iter().any(|entry| entry == "all" || names(entry)).then_some(true)
    }
}

/// What a VM can do. The default is a VM that lacks nothing.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Profile {
    /// The oldest and the newest major version that it runs, if they are known.
    versions: Option<(u16, u16)>,
    /// What the probes found lacking.
    found: BTreeSet<Need>,
    overrides: Overrides,
}

impl Profile {
    /// Probes a VM for those of `needs` that `overrides` leave open. A VM that cannot print a number is taken to lack
    /// nothing, so that it is excused from no case.
    pub fn probe(vm: &Launcher, needs: &BTreeSet<Need>, overrides: &Overrides, limits: Limits) -> Result<Profile> {
        let mut profile = Profile::from(overrides.clone());
        let open: Vec<_> = needs.iter().filter(|need| overrides.settles(need).is_none()).collect();
        let is_settled = open.iter().all(|need| matches!(need, Need::Version(_))) && profile.versions.is_some();
        if !is_settled && let Some(prober) = Prober::new(vm, limits)? {
            profile.versions = Some(profile.versions.map_or_else(|| prober.versions(), Ok)?);
            profile.found = prober.lacking(open)?;
        }
        Ok(profile)
    }

    /// The edition of the JVMS that the VM is judged by: that of its newest class files.
    pub fn edition(&self) -> u16 {
        self.overrides.edition.unwrap_or(self.newest_version().saturating_sub(BEFORE_JAVA_1))
    }

    /// The newest major version of a class file that it runs.
    pub fn newest_version(&self) -> u16 {
        let of_edition = self.overrides.edition.map_or(u16::MAX, |edition| edition.saturating_add(BEFORE_JAVA_1));
        self.versions.map_or(LATEST_MAJOR_VERSION, |versions| versions.1).min(of_edition)
    }

    /// Whether the VM lacks this.
    pub fn lacks(&self, need: &Need) -> bool {
        match need {
            Need::Version(major) => !(self.versions.map_or(OLDEST, |it| it.0)..=self.newest_version()).contains(major),
            _ => self.found.contains(need) || self.overrides.settles(need) == Some(false),
        }
    }

    /// Whether it lacks nothing but newer class files.
    pub fn lacks_nothing(&self) -> bool {
        self.found.is_empty() && self.overrides.lacks.is_empty() && !self.lacks(&Need::Version(OLDEST))
    }

    /// The profile of a VM that has only what both have.
    pub fn meet(self, other: Profile) -> Profile {
        let (ours, theirs) = (self.saved(), other.saved());
        let both = ours.versions.zip(theirs.versions).map(|(a, b)| (a.0.max(b.0), a.1.min(b.1)));
        let lacks: BTreeSet<_> = ours.lacks.into_iter().chain(theirs.lacks).collect();
        Profile::from(Overrides {
            versions: both.or(ours.versions).or(theirs.versions),
            lacks: lacks.into_iter().collect(),
            ..ours
        })
    }

    /// Those of `needs` that the VM lacks. A case applies if there are none.
    pub fn lacking(&self, needs: &Needs) -> Vec<Need> {
        needs.0.iter().filter(|need| self.lacks(need)).cloned().collect()
    }

    /// Whether a case that is left out for want of these is accounted for: the JVMS does not ask for one of them, or the
    /// user has said that it is lacking.
    pub fn accounts_for(&self, lacking: &[Need]) -> bool {
        lacking.iter().any(|need| !need.is_required() || !self.found.contains(need))
    }

    /// The file that gives this profile with no probe.
    pub fn saved(&self) -> Overrides {
        let lacks = self.overrides.lacks.iter().cloned().chain(self.found.iter().map(Need::to_string)).collect();
        Overrides { edition: self.overrides.edition, versions: self.versions, lacks, has: vec!["all".into()] }
    }
}

/// The profile of a VM that has all that the file does not deny it.
impl From<Overrides> for Profile {
    fn from(overrides: Overrides) -> Profile {
        Profile { versions: overrides.versions, found: BTreeSet::new(), overrides }
    }
}

/// A few lines, each indented. With `{:#}`, no list is cut short.
impl fmt::Display for Profile {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.versions {
            Some((oldest, _)) => {
                writeln!(f, "  class files {oldest} to {}, judged as Java {}", self.newest_version(), self.edition())?;
            }
            None => writeln!(f, "  it does not run a class that prints one int, so it is excused from nothing")?,
        }
        let (mut features, mut opcodes, mut library) = (Vec::new(), Vec::new(), Vec::new());
        for name in self.saved().lacks {
            match crate::asm::Op::named(&name) {
                Some(_) => opcodes.push(name),
                None if name.starts_with("java/") => library.push(name),
                None => features.push(name),
            }
        }
        let lists = [("features", features, usize::MAX), ("opcodes", opcodes, 10), ("library members", library, 1)];
        for (what, names, shown) in lists.iter().filter(|list| !list.1.is_empty()) {
            writeln!(f, "  lacks {what}: {}", some_of(names, if f.alternate() { usize::MAX } else { *shown }))?;
        }
        Ok(())
    }
}

/// The first of some things with commas between, and how many others there are.
fn some_of(things: &[impl ToString], shown: usize) -> String {
    let first = things.iter().take(shown).map(ToString::to_string).collect::<Vec<_>>().join(", ");
    if things.len() > shown { format!("{first} and {} more", things.len() - shown) } else { first }
}
