//! Refusing a breakpoint that can never stop.

use super::breakpoint::{Breakpoint, is_source_of};
use super::catalog::{Catalog, Known};
use super::expression::{Condition, name_chains};
use crate::jdk::Vm;
use crate::model::classfile::{Code, mutf8};
use anyhow::{Context, Result, bail, ensure};

/// A breakpoint that can stop.
#[derive(Clone, Debug, PartialEq)]
pub struct Checked {
    /// It, moved to the next line with code if its own has none.
    pub breakpoint: Breakpoint,
    /// Whether its class is neither loaded, on the class path nor in the JDK. A class loader may yet define it.
    pub is_unknown: bool,
}

/// An instruction that a breakpoint stops before: its class, the place of its method there, and its offset.
type Spot = (Known, usize, u16);

impl Breakpoint {
    /// Compares this and its condition with the classes that `vm` has loaded or can load.
    pub fn check(mut self, vm: &Vm, condition: Option<&Condition>) -> Result<Checked> {
        let catalog = Catalog::new(vm);
        let (spots, is_known) = match &mut self {
            Breakpoint::Line { file, line } => {
                let (family, is_whole) = compiled_from(&catalog, file);
                if is_whole {
                    *line = next_line_with_code(&family, file, *line)?;
                }
                (family.iter().flat_map(|class| self.spots_in(class)).collect(), !family.is_empty())
            }
            Breakpoint::Method { .. } => {
                let spots = self.method_spots(&catalog)?;
                let is_known = !spots.is_empty();
                (spots, is_known)
            }
            Breakpoint::Exception(class) => {
                let is_throwable = |each: &Known| each.file.name() == "java/lang/Throwable";
                (Vec::new(), check_class(&catalog, class, is_throwable, "is not an exception")?)
            }
            Breakpoint::Access { class, field, .. } => {
                let fault = format!("has no field {field}");
                (Vec::new(), check_class(&catalog, class, |each| each.declares_field(field), &fault)?)
            }
            Breakpoint::Initialization(class) => (Vec::new(), catalog.named(class).next().is_some()),
            Breakpoint::Opcode(_) | Breakpoint::Watch { .. } => (Vec::new(), true),
        };
        if !is_known {
            let name = self.class_or_file().unwrap_or_default();
            let is_name = !name.is_empty() && !name.contains(char::is_whitespace);
            ensure!(is_name, "`{name}` is not a class: a place is written as Class.method or File.java:12");
        } else if let Some(condition) = condition {
            let chains = condition.sides().into_iter().flat_map(name_chains).collect::<Vec<_>>();
            chains.iter().try_for_each(|chain| check_names(&catalog, &spots, chain))?;
        }
        Ok(Checked { breakpoint: self, is_unknown: !is_known })
    }

    fn class_or_file(&self) -> Option<&str> {
        match self {
            Breakpoint::Method { class, .. } => class.as_deref(),
            Breakpoint::Line { file: name, .. }
            | Breakpoint::Exception(name)
            | Breakpoint::Initialization(name)
            | Breakpoint::Access { class: name, .. } => Some(name),
            Breakpoint::Opcode(_) | Breakpoint::Watch { .. } => None,
        }
    }

    fn spots_in(&self, class: &Known) -> Vec<Spot> {
        let in_method = |(place, method)| {
            self.offsets_in(&class.file, method, class.is_own).into_iter().map(move |pc| (class.clone(), place, pc))
        };
        class.file.methods.iter().enumerate().flat_map(in_method).collect()
    }

    /// There are none if the class is unknown.
    fn method_spots(&self, catalog: &Catalog) -> Result<Vec<Spot>> {
        let mut spots = Vec::from_iter(catalog.loaded().flat_map(|class| self.spots_in(&class)));
        let has_it = |class: Known| Some(self.spots_in(&class)).filter(|spots| !spots.is_empty());
        match self.class_or_file() {
            _ if !spots.is_empty() => {}
            Some(class) if catalog.named(class).next().is_none() => {}
            Some(class) => {
                let found = catalog.named(class).find_map(has_it);
                spots = found.with_context(|| format!("there is no {self}: {}", self.why_not(catalog, class)))?;
            }
            None => {
                let advice = "a place is written as method, Class.method or File.java:12";
                let found = catalog.on_class_path(None).find_map(has_it);
                spots = found.with_context(|| format!("no class of the program has the method `{self}`: {advice}"))?;
            }
        }
        Ok(spots)
    }

    fn why_not(&self, catalog: &Catalog, class: &str) -> String {
        let Breakpoint::Method { name, .. } = self else { return String::new() };
        let declared = catalog.named(class).flat_map(|Known { file, .. }| {
            Vec::from_iter(file.methods.iter().map(|method| mutf8::to_string(file.utf8(method.name_index))))
        });
        match declared.min_by_key(|other| strsim::damerau_levenshtein(name, other)) {
            Some(same) if same == *name => "the method is abstract, or has no such descriptor or pc".into(),
            Some(near) if strsim::damerau_levenshtein(name, &near) <= 2 => format!("did you mean {class}.{near}?"),
            _ => format!("{class} declares no method of that name"),
        }
    }
}

/// Whether a class called `written` is known. It is an error if no such class, with its supertypes, passes `test`.
fn check_class(catalog: &Catalog, written: &str, test: impl Fn(&Known) -> bool, fault: &str) -> Result<bool> {
    let mut named = catalog.named(written).peekable();
    let is_known = named.peek().is_some();
    ensure!(!is_known || named.any(|class| catalog.inherits(&class, &test)), "{written} {fault}");
    Ok(is_known)
}

/// The classes that come from the file or class `written`, and whether those are sure to be all.
fn compiled_from(catalog: &Catalog, written: &str) -> (Vec<Known>, bool) {
    let is_from_it = |class: &Known| is_source_of(written, &class.file, class.is_own);
    let mut family = Vec::from_iter(catalog.loaded().filter(is_from_it));
    if !family.iter().any(|class| class.is_own) {
        let stem = std::path::Path::new(written).file_stem().unwrap_or_default().to_string_lossy();
        family.extend(catalog.named(written).chain(catalog.named(&stem)).filter(is_from_it));
    }
    let packages = family.iter().filter(|class| class.is_own).map(Known::name);
    let packages = packages.map(|name| name.rsplit_once('/').unwrap_or_default().0.to_owned());
    for package in std::collections::BTreeSet::from_iter(packages) {
        family.extend(catalog.on_class_path(Some(&package)).filter(is_from_it));
    }
    let (mut is_whole, mut next) = (!family.is_empty(), 0);
    while let Some(outer) = family.get(next).cloned() {
        for entry in outer.file.inner_classes() {
            let name = mutf8::to_string(outer.file.class_name(entry.inner_class_info_index));
            if name.starts_with(&format!("{}$", outer.name())) && family.iter().all(|class| class.file.name() != name) {
                let nested = catalog.read(&name);
                is_whole &= nested.is_some();
                family.extend(nested.filter(is_from_it));
            }
        }
        next += 1;
    }
    (family, is_whole)
}

fn bodies(class: &Known) -> impl Iterator<Item = &Code> {
    class.file.methods.iter().filter_map(|method| method.code.as_ref())
}

fn next_line_with_code(family: &[Known], written: &str, line: u16) -> Result<u16> {
    let entries = family.iter().flat_map(|class| bodies(class).flat_map(|code| class.file.line_numbers(code)));
    let lines = std::collections::BTreeSet::from_iter(entries.map(|(_, line)| line));
    ensure!(!lines.is_empty(), "{written} has no code with line numbers; name a method");
    ensure!(line > 0, "lines are counted from 1");
    lines.range(line..).next().copied().with_context(|| format!("{written} has no code at line {line} or after it"))
}

/// Checks a variable or class followed by fields, at one of `spots` or, if there are none, anywhere.
fn check_names(catalog: &Catalog, spots: &[Spot], chain: &[&str]) -> Result<()> {
    let [first, fields @ ..] = chain else { return Ok(()) };
    let has_local = |class: &Known, code: &Code, pc: Option<u16>| {
        class.file.local_variables(code).iter().any(|local| {
            class.file.utf8(local.name_index) == &mutf8::from_str(first)[..] && pc.is_none_or(|pc| local.covers(pc))
        })
    };
    let is_seen_at = |(class, method, pc): &Spot| {
        let method = &class.file.methods[*method];
        method.code.as_ref().is_some_and(|code| has_local(class, code, Some(*pc)))
            || (*first == "this" && !method.access_flags.is_static())
            || catalog.inherits(class, |each| each.declares_field(first))
    };
    let is_seen_in =
        |class: Known| class.declares_field(first) || bodies(&class).any(|code| has_local(&class, code, None));
    let is_variable = first.is_empty()
        || (spots.is_empty() && (*first == "this" || catalog.all().any(is_seen_in)))
        || spots.iter().any(is_seen_at);
    let fields = if is_variable { fields } else { static_field(catalog, chain)? };
    match fields.iter().find(|&&name| name != "length" && !catalog.all().any(|class| class.declares_field(name))) {
        Some(name) => bail!("no class has a field {name}"),
        None => Ok(()),
    }
}

/// What follows the class and static field that `chain` starts with.
fn static_field<'a>(catalog: &Catalog, chain: &'a [&'a str]) -> Result<&'a [&'a str]> {
    let mut fault = format!("`{}` is no variable or field at that place", chain[0]);
    for (end, field) in chain.iter().enumerate().skip(1) {
        let has_field = |each: &Known| each.declares_field(field);
        match check_class(catalog, &chain[..end].join("."), has_field, &format!("has no field {field}")) {
            Ok(true) => return Ok(&chain[end + 1..]),
            Ok(false) => {}
            Err(error) => fault = error.to_string(),
        }
    }
    bail!(fault)
}
