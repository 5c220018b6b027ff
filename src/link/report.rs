//! Findings: uses that fail, gathered by their cause.

use super::cause::Cause;
use super::hints::Hints;
use super::linker::{Failure, Linker};
use super::places::{Places, package};
use super::scan::Problem;
use crate::asm::Op;
use crate::model::classfile::mutf8::to_string as text;
use crate::model::machine::MethodId;
use serde::Serialize;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

/// How many uses of a finding the text shows.
const SHOWN: usize = 3;

/// A place that would throw.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Use {
    /// The class, in internal form.
    pub class: String,
    /// Its jar or folder.
    pub origin: String,
    /// The name and descriptor of the method, unless the class fails as a whole.
    pub method: Option<String>,
    /// The offset of the instruction.
    pub pc: Option<u16>,
    /// Its mnemonic.
    pub instruction: Option<&'static str>,
    /// The name of the source file.
    pub source: Option<String>,
    /// The source line.
    pub line: Option<u16>,
    /// The class or member that is wanted here.
    pub target: String,
    /// The calls that lead here from `main`.
    pub path: Vec<String>,
    /// How a class fails as a whole.
    #[serde(skip)]
    role: &'static str,
}

impl Use {
    pub(super) fn of_class(name: &str, places: &Places, role: &'static str) -> Use {
        Use { class: name.into(), origin: places.origin(name).unwrap_or_default(), role, ..Use::default() }
    }

    pub(super) fn at(linker: &Linker, method: MethodId, pc: u16) -> Use {
        let ((file, info), (name, descriptor)) = (linker.m.declaration(method), linker.m.signature(method));
        let opcode = info.code.as_ref().and_then(|code| file.slice(code.code).get(usize::from(pc)));
        Use {
            method: Some(text(name) + &text(descriptor)),
            pc: Some(pc),
            instruction: opcode.and_then(|&opcode| Op::new(opcode)).map(Op::mnemonic),
            source: file.source_file().map(|name| text(name)),
            line: info.code.as_ref().and_then(|code| file.line_number(code, pc)),
            ..Use::of_class(&text(file.name()), linker.places, "")
        }
    }

    /// The place as a stack trace gives it.
    pub(super) fn call_site(&self) -> String {
        let name = self.method.as_deref().and_then(|method| method.split('(').next()).unwrap_or_default();
        let place = match (&self.source, self.line) {
            (Some(source), Some(line)) => format!("{source}:{line}"),
            _ => format!("pc {}", self.pc.unwrap_or(0)),
        };
        format!("{}.{name}({place})", self.class.replace('/', "."))
    }
}

/// One cause, with all its uses.
#[derive(Clone, Debug, Serialize)]
pub struct Finding {
    /// The version of this format.
    pub version: u32,
    /// The cause, as the first use meets it.
    #[serde(flatten)]
    pub cause: Cause,
    /// The rule, such as `JVMS §5.4.3.3`.
    pub clause: String,
    /// The uses that no handler for the error guards.
    pub uses: Vec<Use>,
    /// The others.
    pub guarded: Vec<Use>,
}

impl Finding {
    /// What tells it from other findings, in this run and in later ones.
    pub fn key(&self) -> String {
        format!("{} {}", self.cause.kind, self.cause.subject)
    }

    fn write_uses(&self, f: &mut fmt::Formatter, uses: &[Use], verb: &str) -> fmt::Result {
        for (number, place) in uses.iter().take(SHOWN).enumerate() {
            let target = Some(&place.target).filter(|&it| *it != self.cause.subject && *it != place.class);
            match (&place.method, target) {
                (Some(_), None) => write!(f, "  {verb} at {}", place.call_site())?,
                (Some(_), Some(target)) => write!(f, "  {target} is {verb} at {}", place.call_site())?,
                (None, _) if place.role.ends_with(" for") => {
                    write!(f, "  {} {} {}", place.class.replace('/', "."), place.role, place.target)?
                }
                (None, None) => write!(f, "  {} {}", place.class.replace('/', "."), place.role)?,
                (None, Some(target)) => {
                    write!(f, "  {} {} without {target}", place.class.replace('/', "."), place.role)?
                }
            }
            writeln!(f, ", in {}", place.origin)?;
            place
                .path
                .iter()
                .rev()
                .filter(|_| number == 0)
                .try_for_each(|call| writeln!(f, "      reached from {call}"))?;
        }
        if uses.len() > SHOWN { writeln!(f, "  and {} more", uses.len() - SHOWN) } else { Ok(()) }
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}", self.cause)?;
        self.write_uses(f, &self.uses, "used")?;
        self.write_uses(f, &self.guarded, "guarded")?;
        writeln!(f, "  rule: {}", self.clause)
    }
}

/// All that a job has found.
#[derive(Default)]
pub struct Report {
    findings: BTreeMap<String, Finding>,
    /// The classes that were checked.
    pub checked: BTreeSet<String>,
    /// The classes of the inputs.
    pub given: BTreeSet<String>,
    /// For each input, the number of its classes that are never loaded, as their packages are the JDK's.
    pub hidden: BTreeMap<String, usize>,
    /// What could not be checked, and why.
    pub unchecked: BTreeSet<String>,
}

impl Report {
    /// The findings, with those last whose uses are all guarded.
    pub fn findings(&self) -> Vec<&Finding> {
        let mut findings: Vec<_> = self.findings.values().collect();
        findings.sort_by_key(|finding| (finding.uses.is_empty(), finding.cause.error.is_none()));
        findings
    }

    pub(super) fn add(&mut self, places: &Places, checked: Vec<String>, mut problems: Vec<Problem>) {
        self.checked.extend(checked);
        self.given.extend(places.subjects.iter().cloned());
        self.hidden.extend(places.hidden.clone());
        let hints = Hints::new(places);
        let missing = problems.iter().filter_map(|problem| match &problem.failure {
            Failure::Error(cause) if cause.kind == "missing-class" => Some(cause.subject.clone()),
            _ => None,
        });
        let libraries = libraries(missing.filter(|class| hints.lacks_package(class)).collect());
        problems.sort_by_key(|problem| (problem.is_guarded, problem.place.path.len()));
        for Problem { failure, place, is_guarded } in problems {
            let cause = match failure {
                Failure::Error(cause) => cause,
                Failure::Unchecked(why) => {
                    self.unchecked.insert(format!("{} in {}: {why}", place.class, place.origin));
                    continue;
                }
                Failure::Stuck => continue,
            };
            let library = libraries.get(&cause.subject).filter(|_| cause.kind == "missing-class");
            let subject = library.unwrap_or(&cause.subject).clone();
            let finding =
                self.findings.entry(format!("{subject} {} {:?}", cause.kind, cause.error)).or_insert_with(|| {
                    let mut cause = Cause::clone(&cause);
                    hints.add_to(&mut cause);
                    if library.is_some() {
                        cause.message = format!(
                            "there is no class in the package {}",
                            subject.trim_end_matches("/*").replace('/', ".")
                        );
                    }
                    let page = format!("6.5.{}", place.instruction.unwrap_or_default());
                    let clause = format!("JVMS §{}", if cause.section.is_empty() { &page } else { cause.section });
                    Finding {
                        version: 1,
                        cause: Cause { subject, ..cause },
                        clause,
                        uses: Vec::new(),
                        guarded: Vec::new(),
                    }
                });
            let uses = if is_guarded { &mut finding.guarded } else { &mut finding.uses };
            uses.push(Use { target: cause.target.clone(), ..place });
        }
        for uses in self.findings.values_mut().flat_map(|finding| [&mut finding.uses, &mut finding.guarded]) {
            let mut seen = BTreeSet::new();
            uses.retain(|it| seen.insert((it.class.clone(), it.method.clone(), it.pc, it.target.clone())));
        }
    }
}

/// Several missing classes in or below one missing package are one missing library. Gives its name for each of them.
fn libraries(classes: BTreeSet<String>) -> BTreeMap<String, String> {
    let packages: BTreeSet<_> = classes.iter().map(|class| package(class)).collect();
    let mut members = BTreeMap::<_, Vec<_>>::new();
    for class in &classes {
        let outermost = class.match_indices('/').map(|(end, _)| &class[..end]).find(|it| packages.contains(it));
        members.entry(outermost.unwrap_or_default()).or_default().push(class);
    }
    let several = members.into_iter().filter(|(_, classes)| classes.len() > 1);
    several
        .flat_map(|(package, classes)| classes.into_iter().map(move |it| (it.clone(), format!("{package}/*"))))
        .collect()
}
