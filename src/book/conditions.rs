//! The conditions under which an instruction throws, read off its rule in the order of the checks.

use super::calls;
use super::instruction::Page;
use super::sections::Section;
use super::tokens::{Class, Language, tokens};
use crate::model::machine::Reason;
use crate::source::{Item, SOURCE, identifier, unwrapped};

/// One way for an instruction to throw.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Condition {
    /// The variant of `Reason` or `Check` that stands for it, or else what [`class`](Self::class) is.
    pub reason: &'static str,
    /// The simple name of the exception, or else `resolution` or `initialization` for the errors of that procedure.
    pub class: &'static str,
    /// What must be the case, in Markdown.
    pub words: String,
}

/// The conditions that a rule hands on to a procedure, or to the frame that it makes.
const RESOLUTION: (&str, &str) =
    ("resolution", "What the operand refers to cannot be resolved, now or when first tried.");
const INITIALIZATION: (&str, &str) = ("initialization", "The initialization of the class fails, or has failed before.");
const UNBOUND: (&str, &str) = ("UnsatisfiedLinkError", "The method is native, and no code can be bound to it.");
const MISFIT: (&str, &str) =
    ("WrongMethodTypeException", "The receiver is a method handle whose type does not fit the call.");

impl Condition {
    /// The section of the procedure, if this stands for its errors.
    pub fn procedure(&self) -> Option<Section> {
        match self.class {
            "resolution" => Section::find("JVMS", "5.4.3"),
            "initialization" => Section::find("JVMS", "5.5"),
            _ => None,
        }
    }
}

/// The name of the variant that `reason` is.
pub fn name_of(reason: &Reason) -> String {
    identifier(format!("{reason:?}").trim_start_matches("Operand(")).into()
}

/// The conditions of `page`. Where several hold, the first decides.
pub fn of(page: Page) -> Vec<Condition> {
    let mut found = Found(Vec::new());
    found.read(page.rule);
    // Only a linker is both static and signature polymorphic, and none looks at a handle's type.
    found.0.retain(|condition| condition.class != MISFIT.0 || page.name == "invokevirtual");
    found.0.retain(|condition| condition.reason != "SelectedNotPublic" || page.name == "invokeinterface");
    found.0
}

struct Found(Vec<Condition>);

impl Found {
    /// A condition that is checked on two paths takes its later place, which is right for both.
    fn add(&mut self, condition: Condition) {
        self.0.retain(|known| *known != condition);
        self.0.push(condition);
    }

    fn hand_on(&mut self, (class, words): (&'static str, &str)) {
        self.add(Condition { reason: class, class, words: words.into() });
    }

    fn read_all<const N: usize>(&mut self, titles: [&str; N]) {
        let find = |title| SOURCE.find(title, "").unwrap_or_else(|| panic!("the model has no {title}"));
        titles.into_iter().for_each(|title| self.read(find(title)));
    }

    fn read(&mut self, item: &'static Item) {
        for (at, word, _) in tokens(item.text, Language::Rust).filter(|token| token.2 == Class::Word) {
            let (before, after) = (&item.text[..at], &item.text[at + word.len()..]);
            if let Some(condition) = raised(word, after) {
                self.add(condition);
            } else if item.path.starts_with("instructions/") {
                self.follow(before, word, calls::target(item, before, word, after));
            }
        }
    }

    /// Follows a call to another part of the rule, or to what the machine does for a word of the vocabulary.
    fn follow(&mut self, before: &str, word: &str, callee: Option<&'static Item>) {
        match (callee.and_then(|it| it.owner), word) {
            (Some("Current"), _) if word.starts_with("resolve_") => self.hand_on(RESOLUTION),
            (Some("Jvm"), "initialize") => self.hand_on(INITIALIZATION),
            (Some("Jvm"), "exit_monitor") => self.read_all(["Machine::exit_monitor"]),
            (Some("Jvm"), "complete" | "throw") => {
                self.read_all(["Machine::exit_monitor", "Machine::exit_monitors_of_frame"]);
            }
            _ if before.ends_with("Selection::") => {
                self.read_all(["select_default_method", "Selection::admit"]);
                self.hand_on(UNBOUND);
            }
            (_, "Static") if before.ends_with("Invocation::") => self.hand_on(UNBOUND),
            (_, "SignaturePolymorphic") => self.hand_on(MISFIT),
            _ => {
                let is_part =
                    |it: &&Item| it.path.starts_with("instructions/") && it.name.starts_with(char::is_lowercase);
                callee.filter(is_part).into_iter().for_each(|callee| self.read(callee));
            }
        }
    }
}

/// The condition, if `class` is that of an exception and a reason comes `after` it.
fn raised(class: &'static str, after: &'static str) -> Option<Condition> {
    SOURCE
        .find("Fault", "machine/")
        .filter(|_| class.ends_with("Error") || class.ends_with("Exception"))?
        .variant(class)?;
    let written = after.strip_prefix(',')?.trim_start().trim_start_matches("Reason::").trim_start_matches("Check::");
    let name = identifier(written).replace('_', "");
    let mut variants =
        ["Reason", "Check"].into_iter().flat_map(|it| SOURCE.find(it, "machine/")).flat_map(|it| &it.variants);
    let (reason, doc) = variants.find(|variant| variant.0.eq_ignore_ascii_case(&name))?;
    Some(Condition { reason, class, words: unwrapped(&doc.text) })
}
