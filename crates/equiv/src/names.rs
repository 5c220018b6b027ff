//! What the classes and members of one version are called in the other.

use anyhow::{Context, Result, bail};
use jvmspec_model::machine::Kind;
use rustc_hash::{FxHashMap, FxHashSet};

/// A member: its class, name and descriptor.
type Member = (String, String, String);

/// Gives the names of the second version as the first has them. No two get the same name.
#[derive(Clone, Debug, Default)]
pub struct Names {
    classes: FxHashMap<String, String>,
    own_classes: FxHashMap<String, String>,
    /// The old name of each member, whose class and descriptor are given with old names.
    members: FxHashMap<Member, String>,
    old_members: FxHashSet<Member>,
}

impl Names {
    /// Reads a mapping file of ProGuard or R8.
    pub fn from_proguard(text: &str) -> Result<Names> {
        let (mut names, mut class) = (Names::default(), None);
        let lines = text.trim_start_matches('\u{feff}').lines().map(str::trim).zip(1..);
        let mut lines = lines.filter(|(line, _)| !line.is_empty() && !line.starts_with('#')).peekable();
        while let Some((line, number)) = lines.next() {
            let wrong = || format!("line {number} is neither a class nor a member of a ProGuard mapping");
            let (old, new) = line.split_once(" -> ").with_context(wrong)?;
            if let Some(new) = new.strip_suffix(':') {
                names.rename_class(&new.replace('.', "/"), class.insert(old.replace('.', "/")));
                continue;
            }
            let rest = old.trim_start_matches(|c: char| c.is_ascii_digit() || c == ':');
            let range = &old[..old.len() - rest.len()];
            let (Some(class), Some((result, member))) = (&class, rest.split_once(' ')) else { bail!(wrong()) };
            let (name, descriptor) = match member.split_once('(') {
                None => (member, descriptor_of(result)),
                Some((name, rest)) => {
                    let parameters = rest.split_once(')').with_context(wrong)?.0.split_terminator(',');
                    (name, format!("({}){}", String::from_iter(parameters.map(descriptor_of)), descriptor_of(result)))
                }
            };
            // Methods that were inlined stand before the one that holds them, with the same range of lines.
            let is_held = |next: &(&str, _)| next.0.starts_with(range) && next.0.rsplit(' ').next() == Some(new);
            if range.is_empty() || old.ends_with(')') || !lines.peek().is_some_and(is_held) {
                names.rename_member(class, new, &descriptor, name);
            }
        }
        Ok(names)
    }

    /// Says that the class `new` was `old`, unless either is spoken for.
    pub fn rename_class(&mut self, new: &str, old: &str) {
        if !self.classes.contains_key(new) && !self.own_classes.contains_key(old) {
            self.classes.insert(new.into(), old.into());
            self.own_classes.insert(old.into(), new.into());
        }
    }

    /// Says that the member `new` was `old`, unless either is spoken for. The rest is given with old names.
    pub(crate) fn rename_member(&mut self, class: &str, new: &str, descriptor: &str, old: &str) {
        let [new_member, old_member] = [new, old].map(|name| (class.into(), name.into(), descriptor.into()));
        if !self.members.contains_key(&new_member) && self.old_members.insert(old_member) {
            self.members.insert(new_member, old.into());
        }
    }

    /// The old name of a class or array class. One whose own name another has taken gets a mark that no name has.
    pub(crate) fn class(&self, name: &str) -> String {
        match self.classes.get(name) {
            _ if name.starts_with('[') => self.descriptor(name),
            Some(old) => old.clone(),
            None if self.own_classes.contains_key(name) => format!("{name}.new"),
            None => name.into(),
        }
    }

    pub(crate) fn descriptor(&self, descriptor: &str) -> String {
        map_classes(descriptor, |name| self.class(name))
    }

    /// The reverse of [`descriptor`](Self::descriptor).
    pub(crate) fn own_descriptor(&self, old: &str) -> String {
        map_classes(old, |name| self.own_classes.get(name).map_or(name, String::as_str).into())
    }

    /// A member as traces name it, such as `a/B.c(I)V` or `a/B.d:I`, with old names.
    pub(crate) fn member(&self, class: &str, name: &str, descriptor: &str) -> String {
        let member = (self.class(class), name.to_owned(), self.descriptor(descriptor));
        let mark = if self.old_members.contains(&member) { ".new" } else { "" };
        let name = self.members.get(&member).cloned().unwrap_or_else(|| format!("{name}{mark}"));
        format!("{}.{name}{}{}", member.0, if descriptor.starts_with('(') { "" } else { ":" }, member.2)
    }
}

fn map_classes(mut descriptor: &str, rename: impl Fn(&str) -> String) -> String {
    let mut result = String::new();
    while let Some((before, (name, rest))) = descriptor.split_once('L').and_then(|(a, b)| Some((a, b.split_once(';')?)))
    {
        result.extend([before, "L", &rename(name), ";"]);
        descriptor = rest;
    }
    result + descriptor
}

/// The descriptor of a type as Java writes it.
fn descriptor_of(java: &str) -> String {
    let element = java.trim().trim_end_matches("[]");
    let primitive = Kind::ALL[..9].iter().find(|kind| kind.name() == element);
    let element = primitive.map_or(format!("L{};", element.replace('.', "/")), |it| char::from(it.letter()).into());
    "[".repeat(java.matches("[]").count()) + &element
}

/// The descriptor of the class of a member, and the member's own name.
pub fn split_member(member: &str) -> (String, &str) {
    let (class, rest) = member.split_once('.').unwrap_or_default();
    (format!("L{class};"), rest.split(['(', ':']).next().unwrap_or_default())
}

/// A type as Java writes it, without its package.
pub fn simple_name(descriptor: &str) -> String {
    let element = descriptor.trim_start_matches('[');
    let class = element.strip_prefix('L').and_then(|it| it.trim_end_matches(';').rsplit('/').next());
    class.unwrap_or(Kind::of(element.as_bytes()).name()).to_owned() + &"[]".repeat(descriptor.len() - element.len())
}
