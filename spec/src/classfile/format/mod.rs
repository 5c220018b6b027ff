//! Format checking: the rules that a class file must meet by itself, whatever its code does and other classes are.
//!
//! Each rule is stated with one of three verbs. `require` is for the rules that the JVMS and HotSpot agree on. Where
//! they differ, the default is HotSpot's verdict and strict checking follows the JVMS: `expect` is for a rule that
//! HotSpot waives, and `hotspot_requires` for one that only HotSpot has. `notes/remarks.md` lists both kinds.
//!
//! JVMS §4.8

mod annotations;
mod attributes;
mod code;
mod constants;
mod flags;
mod members;
mod module;
mod signatures;
mod text;

use super::{AccessFlags, ClassFile, Constant, FormatError, FormatErrorKind, Leniency, Remark, show_name};
use attributes::Location;
use rustc_hash::FxHashSet;
use std::fmt::{self, Display};
use std::hash::Hash;

type Checked<T = ()> = Result<T, FormatError>;

/// The part of the class file that is being checked, for messages.
#[derive(Clone, Copy)]
enum Place {
    Class,
    Constant(u16),
    Field(usize),
    Method(usize),
}

struct Checker<'a> {
    class: &'a ClassFile,
    major: u16,
    leniency: Leniency,
    remarks: Vec<Remark>,
    place: Place,
    /// The attribute that is being checked and its section.
    attribute: Option<(&'static str, &'static str)>,
    /// For each constant, a bit for each form that its text was already found to have.
    forms: Vec<u8>,
}

/// Checks the format of a class or interface, and returns the rules that were waived.
///
/// JVMS §4.8
pub(super) fn check_class(class: &ClassFile, leniency: Leniency) -> Checked<Vec<Remark>> {
    let mut checker = Checker::new(class, leniency);
    checker.is_not_module(class.access_flags)?;
    checker.constant_pool(false)?;
    checker.class_flags(class.access_flags, "4.1")?;
    checker.this_class_and_supertypes()?;
    checker.fields()?;
    checker.methods()?;
    checker.attributes(class.attributes, Location::Class)?;
    Ok(checker.remarks)
}

/// Checks the format of a module declaration, and returns the rules that were waived.
///
/// JVMS §4.1
pub(super) fn check_module(module: &ClassFile, leniency: Leniency) -> Checked<Vec<Remark>> {
    let mut checker = Checker::new(module, leniency);
    checker.constant_pool(true)?;
    checker.module_declaration()?;
    Ok(checker.remarks)
}

impl<'a> Checker<'a> {
    fn new(class: &'a ClassFile, leniency: Leniency) -> Self {
        let (major, forms) = (class.major_version, vec![0; class.constant_pool.len()]);
        Checker { class, major, leniency, remarks: Vec::new(), place: Place::Class, attribute: None, forms }
    }

    /// A module's declaration is a well-formed class file from which no class can be derived.
    ///
    /// JVMS §5.3.5
    fn is_not_module(&self, flags: AccessFlags) -> Checked {
        self.require(self.major < 53 || !flags.is_module(), "5.3.5", "ACC_MODULE is set, so this is not a class")
            .map_err(|error| FormatError { kind: FormatErrorKind::NoClassDefFoundError, ..error })
    }

    /// Only `Object` has no superclass, and that of an interface is `Object`. None of them is an array class.
    ///
    /// JVMS §4.1
    fn this_class_and_supertypes(&mut self) -> Checked {
        let class = self.class;
        let is_object = self.class_or_interface(class.this_class, "4.1", "this_class")? == b"java/lang/Object";
        if class.super_class == 0 {
            self.require(is_object, "4.1", "super_class is 0, but only java/lang/Object has no superclass")?;
        } else {
            self.class_or_interface(class.super_class, "4.1", "super_class")?;
        }
        let extends_object = class.super_name().is_some_and(|name| name == "java/lang/Object");
        let is_interface = class.access_flags.is_interface();
        self.require(
            extends_object || !is_interface,
            "4.1",
            "the superclass of an interface must be java/lang/Object",
        )?;
        for &interface in &class.interfaces {
            self.class_or_interface(interface, "4.1", "a superinterface")?;
        }
        match first_repeat(class.interfaces.iter().map(|&index| class.class_name(index))) {
            Some(name) => self.hotspot_requires(false, "4.1", format_args!("{} is implemented twice", Quoted(name))),
            None => Ok(()),
        }
    }

    /// A rule that the JVMS and HotSpot both have.
    #[inline]
    fn require(&self, holds: bool, section: &'static str, otherwise: impl Display) -> Checked {
        if holds { Ok(()) } else { Err(self.error(section, &otherwise)) }
    }

    /// A rule of the JVMS that HotSpot waives, as `notes/remarks.md` explains under `slug`.
    #[inline]
    fn expect(&mut self, holds: bool, slug: &'static str, section: &'static str, otherwise: impl Display) -> Checked {
        if !holds && self.leniency.waives(slug) && self.remarks.iter().all(|remark| remark.slug != slug) {
            self.remarks.push(Remark { slug, section, message: self.error(section, &otherwise).message });
        }
        self.require(holds || self.leniency.waives(slug), section, otherwise).map_err(|error| error.remarked(slug))
    }

    /// A rule that HotSpot adds to those of `section`.
    #[inline]
    fn hotspot_requires(&self, holds: bool, section: &'static str, otherwise: impl Display) -> Checked {
        self.require(
            holds || !self.leniency.waives("format-extra-checks"),
            section,
            format_args!("{otherwise}, which HotSpot refuses"),
        )
        .map_err(|error| FormatError { adopted: true, ..error.remarked("format-extra-checks") })
    }

    #[cold]
    fn error(&self, section: &'static str, what: &dyn Display) -> FormatError {
        let text = |index| show_name(self.class.utf8(index));
        let mut places = match self.place {
            Place::Class => vec![],
            Place::Constant(index) => vec![format!("constant #{index} ({})", self.class.constant(index).kind())],
            Place::Field(i) => vec![format!("field {}", text(self.class.fields[i].name_index))],
            Place::Method(i) => {
                let method = &self.class.methods[i];
                vec![format!("method {}{}", text(method.name_index), text(method.descriptor_index))]
            }
        };
        places.extend(self.attribute.map(|(name, _)| format!("attribute {name}")));
        places.push(what.to_string());
        FormatError::new(section, places.join(": "))
    }

    /// The entry that `item` refers to must be of the kind that the standard calls `kind`.
    #[inline]
    fn constant(&self, index: u16, kind: &'static str, section: &'static str, item: &str) -> Checked<Constant> {
        let constant = self.class.constant(index);
        if constant.kind() == kind { Ok(constant) } else { Err(self.wrong_kind(index, kind, section, item)) }
    }

    #[cold]
    fn wrong_kind(&self, index: u16, kind: &str, section: &'static str, item: &str) -> FormatError {
        let found = match self.class.constant(index) {
            Constant::Unusable => "not a valid index".to_owned(),
            other => format!("of kind {}", other.kind()),
        };
        self.error(section, &format_args!("{item} must be a constant of kind {kind}, but #{index} is {found}"))
    }

    #[inline]
    fn utf8(&self, index: u16, section: &'static str, item: &str) -> Checked<&'a [u8]> {
        match self.class.constant(index) {
            Constant::Utf8(span) => Ok(self.class.slice(span)),
            _ => Err(self.wrong_kind(index, "Utf8", section, item)),
        }
    }

    /// The name in a `Class` constant that does not stand for an array class.
    fn class_or_interface(&self, index: u16, section: &'static str, item: &str) -> Checked<&'a [u8]> {
        self.constant(index, "Class", section, item)?;
        let name = self.class.class_name(index);
        self.require(!name.starts_with(b"["), section, format_args!("{item} is the array class {}", Quoted(name)))?;
        Ok(name)
    }
}

/// The first item that is equal to an earlier one.
fn first_repeat<T: Hash + Eq + Copy>(mut items: impl Iterator<Item = T>) -> Option<T> {
    let (at_least, at_most) = items.size_hint();
    if at_most.is_some_and(|count| count < 2) {
        return None;
    }
    let mut seen = FxHashSet::with_capacity_and_hasher(at_least, Default::default());
    items.find(|&item| !seen.insert(item))
}

/// Text from the class file in a message.
struct Quoted<'a>(&'a [u8]);

impl Display for Quoted<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\"{}\"", show_name(self.0))
    }
}
