//! The judgement of one class file, in the order in which a machine loads and links it.

use super::library::{Library, TRUSTED, Unloadable, supertypes};
use super::report::{Located, Needed, Report};
use crate::model::classfile::{ClassFile, FormatError, Options, mutf8, names, show_name};
use crate::model::verify::supertypes::{
    Kinship, objection_to_superclass, objection_to_superinterface, overrides_final,
};
use crate::model::verify::{Finding, Hierarchy, Missing, examine_class};
use bstr::BStr;
use rustc_hash::FxHashMap;
use triomphe::Arc;

const INCOMPATIBLE: &str = "IncompatibleClassChangeError";

impl Library<'_> {
    /// Judges a class file on its own: its format, its right to its supertypes, and its code.
    pub fn judge(&self, bytes: &[u8]) -> Report {
        self.parse(bytes).map_or_else(|report| *report, |class| self.judge_parsed(&Arc::new(class)))
    }

    /// A class or module of the right format, or else the report that refuses it.
    pub(super) fn parse(&self, bytes: &[u8]) -> Result<ClassFile, Box<Report>> {
        let (strict, preview) = (self.settings.strict, self.settings.preview);
        let options = Options { trusted: false, strict, max_major: self.max_major, preview };
        ClassFile::parse(bytes.to_vec(), options).or_else(|error| {
            let unchecked = ClassFile::parse(bytes.to_vec(), TRUSTED).ok().filter(|class| !class.name().is_empty());
            let refuse = |error: FormatError| {
                let finding = finding(error.kind.simple_name(), error.section, error.message);
                Box::new(Report::new(unchecked.as_ref().map(|class| mutf8::to_string(class.name())), vec![finding]))
            };
            match &unchecked {
                Some(module) if module.access_flags.is_module() && module.name() == "module-info" => {
                    ClassFile::parse_module(bytes.to_vec(), options).map_err(refuse)
                }
                _ => Err(refuse(error)),
            }
        })
    }

    /// Linking a class links its supertypes first, so it fails where they do. Those of the JDK are taken to be right.
    ///
    /// JVMS §5.4
    pub(super) fn judge_linked(&self, class: ClassFile) -> Report {
        let class = Arc::new(class);
        let mut report = self.judge_parsed(&class);
        let mut missing = std::mem::take(&mut report.missing);
        for name in supertypes(&class).filter(|name| self.module_of(name).is_none()) {
            let Ok(supertype) = self.load(name) else { continue };
            let judge =
                || self.parse(supertype.bytes()).map_or_else(|report| *report, |class| self.judge_linked(class));
            let theirs = self.linked.get_or(name, || Arc::new(judge()));
            missing.extend(theirs.missing.iter().cloned());
            if theirs.is_rejection() && !report.is_rejection() {
                let message = format!("its supertype {} is rejected", show_name(name));
                report = Report::new(report.class, vec![finding(theirs.verdict, "5.4", message)]);
            }
        }
        report.lacking(missing)
    }

    fn judge_parsed(&self, class: &Arc<ClassFile>) -> Report {
        let mut missing = Vec::new();
        let mut findings = Vec::from_iter(self.derive(class, &mut missing));
        let examination = examine_class(
            class,
            &mut View { library: self, current: class },
            crate::model::classfile::Leniency::of(self.settings.strict),
        );
        findings.extend(examination.findings.into_iter().map(|finding| Located::new(class, finding)));
        missing.extend(examination.missing.iter().filter_map(|Missing(name)| self.load(name.as_ref()).err()));
        let missing = missing.into_iter().map(Needed::from).collect();
        let remarks = class.remarks.iter().cloned().chain(examination.remarks).collect();
        Report { remarks, ..Report::new(Some(mutf8::to_string(class.name())), findings).lacking(missing) }
    }

    /// The first error that deriving the class would throw. Supertypes that cannot be loaded are added to `missing`.
    ///
    /// JVMS §5.3.5
    fn derive(&self, class: &ClassFile, missing: &mut Vec<Unloadable>) -> Option<Located> {
        let circular = |name: &BStr| {
            Some(finding("ClassCircularityError", "5.3.5", format!("{} is its own supertype", show_name(name))))
        };
        for (position, name) in supertypes(class).enumerate() {
            let error = match self.load(name) {
                _ if name == class.name() => circular(name),
                Ok(supertype) if self.superclasses(&supertype).any(|above| above.name() == class.name()) => {
                    circular(class.name())
                }
                Ok(supertype) => self.check_supertype(class, &supertype, position == 0),
                Err(Unloadable::Circular(name)) => circular(name.as_ref()),
                Err(unloadable) => {
                    missing.push(unloadable);
                    None
                }
            };
            if error.is_some() {
                return error;
            }
        }
        let exempt = self.settings.strict && class.access_flags.is_interface();
        check_final_methods(class, &self.superclasses(class).filter(|_| !exempt).collect::<Vec<_>>())
    }

    fn superclasses(&self, class: &ClassFile) -> impl Iterator<Item = Arc<ClassFile>> {
        let superclass = |class: &ClassFile| self.load(class.super_name()?).ok();
        std::iter::successors(superclass(class), move |class| superclass(class))
    }

    /// JVMS §5.3.5, JVMS §5.4.4
    fn check_supertype(&self, class: &ClassFile, supertype: &ClassFile, is_superclass: bool) -> Option<Located> {
        let (module, its_module) = (self.module_of(class.name()), self.module_of(supertype.name()));
        let kinship =
            Kinship { same_module: module == its_module, same_package: same_package(class, supertype), hidden: false };
        let refuse = |error, section, objection: &str, reason: &str| {
            let (class, supertype) = (show_name(class.name()), show_name(supertype.name()));
            Some(finding(error, section, format!("{class} {objection} {supertype}{reason}")))
        };
        let objection = if is_superclass { objection_to_superclass } else { objection_to_superinterface };
        if let Some(objection) = objection(class, supertype, kinship) {
            return refuse(INCOMPATIBLE, "5.3.5", &objection.to_string(), "");
        }
        let reason = match (module, its_module) {
            _ if !supertype.access_flags.is_public() && !kinship.same_package => ", which is not public".to_owned(),
            (None, Some(module)) if !self.exports(&module, names::package(supertype.name())) => {
                format!(", whose package {module} does not export (see --add-exports)")
            }
            _ => return None,
        };
        refuse("IllegalAccessError", "5.4.4", "cannot access its supertype", &reason)
    }
}

/// JVMS §5.3.5
fn check_final_methods(class: &ClassFile, superclasses: &[Arc<ClassFile>]) -> Option<Located> {
    let methods =
        class.methods.iter().map(|m| ((class.utf8(m.name_index), class.utf8(m.descriptor_index)), m.access_flags));
    let declared: FxHashMap<_, _> = methods.collect();
    superclasses.iter().find_map(|superclass| {
        superclass.methods.iter().filter(|method| method.access_flags.is_final()).find_map(|method| {
            let (name, descriptor) = (superclass.utf8(method.name_index), superclass.utf8(method.descriptor_index));
            let flags = *declared.get(&(name, descriptor))?;
            overrides_final(flags, method.access_flags, same_package(class, superclass)).then(|| {
                let [class, holder, name, descriptor] =
                    [class.name(), superclass.name(), name, descriptor].map(|text| show_name(text));
                finding(
                    INCOMPATIBLE,
                    "5.3.5",
                    format!("{class} overrides the final method {holder}.{name}{descriptor}"),
                )
            })
        })
    })
}

/// A package is either the JDK's or the class path's, so its name tells the run-time package.
fn same_package(a: &ClassFile, b: &ClassFile) -> bool {
    names::package(a.name()) == names::package(b.name())
}

/// A finding about a whole class.
pub(super) fn finding(error: &'static str, section: &'static str, message: String) -> Located {
    Finding { error, section, message, ..Finding::default() }.into()
}

/// The library, with the class under judgement in the place of any other of its name.
struct View<'a> {
    library: &'a Library<'a>,
    current: &'a Arc<ClassFile>,
}

impl Hierarchy for View<'_> {
    fn class(&mut self, name: &BStr) -> Result<Arc<ClassFile>, Missing> {
        if name == self.current.name() { Ok(self.current.clone()) } else { self.library.class(name) }
    }

    fn superclass(&mut self, class: &Arc<ClassFile>) -> Result<Option<Arc<ClassFile>>, Missing> {
        class.super_name().map(|name| self.class(name)).transpose()
    }

    fn same_runtime_package(&mut self, other: &Arc<ClassFile>) -> bool {
        same_package(self.current, other)
    }
}
