//! Why an error of linking is thrown, in words.

use super::places::package;
use crate::model::classfile::{AccessFlags, mutf8::to_string as text};
use crate::model::machine::*;
use crate::verify::Located;
use serde::Serialize;
use std::fmt;

/// A class, and where it comes from.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Concerned {
    /// Its internal name.
    pub class: String,
    /// Its jar or folder, or `jrt:/` and its module.
    pub origin: String,
}

/// What is wrong, wherever it is met.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Cause {
    /// The simple name of the error that a VM throws. Differing copies of a class throw none.
    pub error: Option<String>,
    /// One word for the kind of fault, such as `missing-method`.
    pub kind: &'static str,
    /// The class, member or package at fault. Causes of one kind with one subject are the same.
    pub subject: String,
    /// The class or member that was wanted, which is the subject or a part of it.
    #[serde(skip)]
    pub target: String,
    /// The section of the JVMS.
    pub section: &'static str,
    /// What is wrong.
    pub message: String,
    /// The classes concerned.
    pub classes: Vec<Concerned>,
    /// What exists and is most like the missing class or member.
    pub nearest: Option<String>,
    /// What else is known, such as the release of Java that last had it.
    pub notes: Vec<String>,
    /// The verifier's report.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub verification: Option<Located>,
    /// The name and descriptor of a missing member, and the classes in which it was looked for.
    #[serde(skip)]
    pub(super) searched: Option<(Name, Name, Vec<String>)>,
}

/// Tells where a class of a machine comes from.
pub type Origin<'a> = &'a dyn Fn(ClassId) -> Option<String>;

fn member(class: &[u8], name: &[u8], descriptor: &[u8]) -> String {
    format!("{}.{}", text(class), signature(name, descriptor))
}

fn signature(name: &[u8], descriptor: &[u8]) -> String {
    format!("{}{}{}", text(name), if descriptor.starts_with(b"(") { "" } else { ":" }, text(descriptor))
}

fn access(flags: AccessFlags) -> &'static str {
    match flags {
        _ if flags.is_private() => "private",
        _ if flags.is_protected() => "protected",
        _ => "package-private",
    }
}

struct Words<'a> {
    m: &'a Machine,
    origin: Origin<'a>,
}

impl Cause {
    pub(super) fn new(kind: &'static str, subject: String, section: &'static str, message: String) -> Cause {
        Cause { kind, target: subject.clone(), subject, section, message, ..Cause::default() }
    }

    /// The cause of an exception that `m` has raised, if that is an error of loading, linking or selection.
    pub fn of(m: &Machine, exception: &Exception, origin: Origin) -> Option<Cause> {
        let (reason, words) = (exception.reason.0.as_deref()?, Words { m, origin });
        let cause = words.loading(reason).or_else(|| words.resolution(reason)).or_else(|| words.use_of(reason))?;
        let error = exception.class.strip_prefix("java/lang/").map(str::to_owned);
        Some(Cause { error, section: reason.section().unwrap_or(cause.section), ..cause })
    }
}

impl Words<'_> {
    fn name(&self, class: ClassId) -> String {
        text(&self.m.class(class).name)
    }

    fn java(&self, class: ClassId) -> String {
        self.m.class(class).java_name()
    }

    fn method(&self, method: MethodId) -> String {
        let (name, descriptor) = self.m.signature(method);
        member(&self.m.class(self.m.method(method).class).name, name, descriptor)
    }

    fn field(&self, field: Field) -> String {
        let (name, descriptor) = self.m.field_signature(field);
        member(&self.m.class(field.class).name, name, descriptor)
    }

    fn cause(&self, kind: &'static str, subject: String, classes: &[ClassId], message: String) -> Cause {
        let mut cause = Cause::new(kind, subject, "", message);
        for class in classes.iter().map(|&class| self.m.element_type(class)) {
            let concerned = (self.origin)(class).map(|origin| Concerned { class: self.name(class), origin });
            let new = concerned.filter(|it| !cause.classes.contains(it));
            cause.classes.extend(new);
        }
        cause
    }

    /// JVMS §5.3, JVMS §5.4.1
    fn loading(&self, reason: &Reason) -> Option<Cause> {
        let named = |kind, name: &[u8], message| self.cause(kind, text(name), &[], message);
        let internal = |class: &Whereabouts| class.name.replace('.', "/");
        Some(match reason {
            Reason::NotFound { name, .. } => {
                named("missing-class", name, format!("there is no class {}", dotted(name)))
            }
            Reason::Malformed { name, error } => {
                named("malformed", name.as_deref().unwrap_or(b"a class"), error.message.clone())
            }
            Reason::WrongName { expected, found } => {
                named("malformed", expected, format!("its file holds {}", dotted(found)))
            }
            Reason::Circular { name } => named("supertype", name, format!("{} is its own supertype", dotted(name))),
            Reason::UnfitSupertype { class, supertype, objection } => {
                let message = format!("{} {objection} {}", class.name, self.java(*supertype));
                Cause {
                    target: internal(class),
                    ..self.cause("supertype", self.name(*supertype), &[*supertype], message)
                }
            }
            Reason::OverridesFinal { class, method, .. } => {
                let message = format!("it is final, and {} overrides it", class.name);
                self.cause("supertype", self.method(*method), &[self.m.method(*method).class], message)
            }
            Reason::Unverifiable { class, finding } => {
                let verification = Some(Located::new(self.m.file(*class), (**finding).clone()));
                Cause {
                    verification,
                    ..self.cause("unverifiable", self.name(*class), &[*class], finding.message.clone())
                }
            }
            Reason::LoadersDisagree { a, b, name } => {
                let copies = [a, b].map(|&it| self.m.loader(self.m.class(it).loader).classes.get(name).copied());
                let (a, b, class) = (self.java(*a), self.java(*b), dotted(name));
                let message = format!("{a} and {b} pass each other a {class}, but their loaders have one each");
                self.cause("constraint", text(name), &Vec::from_iter(copies.into_iter().flatten()), message)
            }
            Reason::BoundToOtherClass { bound, .. } => {
                let message =
                    format!("a loader that must share {} with another has a copy of its own", self.java(*bound));
                self.cause("constraint", self.name(*bound), &[*bound], message)
            }
            _ => return None,
        })
    }

    /// JVMS §5.4.3, JVMS §5.4.4
    fn resolution(&self, reason: &Reason) -> Option<Cause> {
        let changed = |class: ClassId, now: &str, was: &str| {
            let message = format!("{} is {now}, and the code was compiled for {was}", self.java(class));
            self.cause("wrong-kind", self.name(class), &[class], message)
        };
        Some(match *reason {
            Reason::NoSuchField { class, ref name, ref descriptor } => {
                self.missing("missing-field", class, name, descriptor)
            }
            Reason::NoSuchMethod { class, ref name, ref descriptor } => {
                self.missing("missing-method", class, name, descriptor)
            }
            Reason::ClassExpected(class) => changed(class, "an interface", "a class"),
            Reason::InterfaceExpected(class) => changed(class, "a class", "an interface"),
            Reason::UnfitHandle { ref name, kind, .. } => self.cause(
                "wrong-kind",
                text(name),
                &[],
                format!("a method handle of kind {kind} cannot stand for this member"),
            ),
            Reason::InaccessibleClass { class, barrier: Barrier::NotPublic, .. } => {
                let message = format!("{} is not public, and is in another run-time package", self.java(class));
                self.cause("access", self.name(class), &[class], message)
            }
            Reason::InaccessibleClass { class, barrier, .. } => self.closed_module(class, barrier),
            Reason::InaccessibleField { d, field } => self.inaccessible(self.field(field), field.flags, field.class, d),
            Reason::InaccessibleMethod { d, method } => {
                self.inaccessible(self.method(method), self.m.method(method).flags, self.m.method(method).class, d)
            }
            _ => return None,
        })
    }

    /// What the page of an instruction asks of a resolved class or member, and selection.
    ///
    /// JVMS §5.4.6, JVMS §6.5
    fn use_of(&self, reason: &Reason) -> Option<Cause> {
        let holder = |method: MethodId| self.m.method(method).class;
        let of_field =
            |kind, field: Field, message: &str| self.cause(kind, self.field(field), &[field.class], message.into());
        let of_method =
            |kind, method, message: &str| self.cause(kind, self.method(method), &[holder(method)], message.into());
        let (is_static, is_not) =
            ("it is static, and is used as if it were not", "it is not static, and is used as if it were");
        Some(match *reason {
            Reason::OtherKindOfField(field) => {
                of_field("wrong-kind", field, if field.flags.is_static() { is_static } else { is_not })
            }
            Reason::StaticMethodExpected(method) => of_method("wrong-kind", method, is_not),
            Reason::InstanceMethodExpected(method) => of_method("wrong-kind", method, is_static),
            Reason::FinalFieldWritten { field, .. } => {
                of_field("access", field, "it is final, and is set outside its initializers")
            }
            Reason::NotInstantiable(class) => {
                let kind = if self.m.class(class).is_interface() { "an interface" } else { "abstract" };
                self.cause("wrong-kind", self.name(class), &[class], format!("{} is {kind}", self.java(class)))
            }
            Reason::Operand(Check::NotImplemented(class, interface) | Check::ForeignReceiver(class, interface)) => {
                let message = format!("{} does not implement {}", self.java(class.get()), self.java(interface));
                self.cause("wrong-kind", self.name(class.get()), &[class.get(), interface], message)
            }
            Reason::SelectedNotPublic(method) => Cause {
                section: "6.5.invokeinterface",
                ..of_method("access", method, "it stands for a method of an interface, and is not public")
            },
            Reason::NoImplementation { class, method } => {
                let (name, descriptor) = self.m.signature(method);
                let message = format!(
                    "{} neither declares nor inherits a body for {}",
                    self.java(class),
                    signature(name, descriptor)
                );
                let nearest = self.nearest(class, name, descriptor, true).filter(|near| near.1).map(|near| near.0);
                let cause = self.cause("not-implemented", self.name(holder(method)), &[class, holder(method)], message);
                Cause { target: self.method(method), nearest, ..cause }
            }
            Reason::ConflictingDefaults(ref methods) => {
                let subject = methods.iter().map(|&method| self.method(method)).collect::<Vec<_>>().join(" and ");
                let holders: Vec<_> = methods.iter().map(|&method| holder(method)).collect();
                self.cause(
                    "conflict",
                    subject,
                    &holders,
                    "a class inherits each of these default methods, and none is more specific".into(),
                )
            }
            _ => return None,
        })
    }

    fn supertypes(&self, class: ClassId) -> impl Iterator<Item = ClassId> {
        self.m.ancestry(class).chain(self.m.class(class).superinterfaces.iter().copied())
    }

    fn missing(&self, kind: &'static str, class: ClassId, name: &Name, descriptor: &Name) -> Cause {
        let nearest = self.nearest(class, name, descriptor, false);
        let message = match &nearest {
            Some((nearest, true)) => {
                let (holder, own) = nearest.split_once('.').unwrap_or_default();
                format!(
                    "{} has only {}{own}",
                    self.java(class),
                    if holder == self.name(class) { "" } else { "the inherited " }
                )
            }
            _ => format!("{} has no {} {}", self.java(class), &kind["missing-".len()..], signature(name, descriptor)),
        };
        let searched =
            Some((name.clone(), descriptor.clone(), self.supertypes(class).map(|it| self.name(it)).collect()));
        let cause = self.cause(kind, member(&self.m.class(class).name, name, descriptor), &[class], message);
        Cause { nearest: nearest.map(|near| near.0), searched, ..cause }
    }

    /// The other member of `class` that is most like the wanted one, and whether it is the only other of that name.
    fn nearest(&self, class: ClassId, name: &[u8], descriptor: &[u8], needs_body: bool) -> Option<(String, bool)> {
        let holders = self.supertypes(class).take(if name == b"<init>" { 1 } else { usize::MAX });
        let files = holders.filter_map(|holder| self.m.class(holder).file.as_deref());
        let members = files.flat_map(|file| {
            let fields = file.fields.iter().map(|it| (it.name_index, it.descriptor_index));
            let methods = file.methods.iter().filter(move |it| !(needs_body && it.access_flags.is_abstract()));
            let all = fields.chain(methods.map(|it| (it.name_index, it.descriptor_index)));
            all.map(|(name, descriptor)| (file.name(), file.utf8(name), file.utf8(descriptor)))
        });
        let others = members.filter(|it| {
            it.2.starts_with(b"(") == descriptor.starts_with(b"(") && (it.1 != name || it.2 != descriptor)
        });
        let likeness = |a: &[u8], b: &[u8]| (strsim::normalized_levenshtein(&text(a), &text(b)) * 100.0) as u32;
        let alike: Vec<_> = others.filter(|it| likeness(it.1, name) >= 70).collect();
        let best = alike.iter().rev().max_by_key(|it| (likeness(it.1, name), likeness(it.2, descriptor)))?;
        Some((member(best.0, best.1, best.2), best.1 == name && alike.iter().all(|it| it.1 != name || it.2 == best.2)))
    }

    fn closed_module(&self, class: ClassId, barrier: Barrier) -> Cause {
        let (name, module) = (self.name(class), self.m.module(self.m.class(class).module).name.as_deref().map(text));
        let (module, package) = (module.unwrap_or_default(), package(&name));
        let message = match (barrier, package.replace('/', ".")) {
            (Barrier::NotRead, _) => format!("the module of the code does not read {module}"),
            (_, package) => format!(
                "{module} does not export {package} to this code; see --add-exports {module}/{package}=ALL-UNNAMED"
            ),
        };
        Cause { target: name.clone(), ..self.cause("not-exported", package.into(), &[class], message) }
    }

    /// A private member is open to nestmates, so each class that has lost its nest is named with the reason.
    fn inaccessible(&self, subject: String, flags: AccessFlags, holder: ClassId, user: ClassId) -> Cause {
        let cause = self.cause(
            "access",
            subject,
            &[holder],
            format!("it is {}, and {} may not use it", access(flags), self.java(user)),
        );
        let lost_nest = |class: ClassId| {
            let (c, file) = (self.m.class(class), self.m.class(class).file.as_ref()?);
            let host =
                file.class_name(file.nest_host().filter(|_| self.m.class_state(class).nest_host == Some(class))?);
            let why = match self.m.loader(c.loader).classes.get(&**host) {
                None => "cannot be loaded",
                Some(&host) if !self.m.class(host).is_in_package_of(c) => "is in another run-time package",
                Some(_) => "does not list it as a member",
            };
            Some(format!("{} is in no nest, as its host {} {why}", c.java_name(), dotted(host)))
        };
        Cause {
            notes: [user, holder].into_iter().filter(|_| flags.is_private()).filter_map(lost_nest).collect(),
            ..cause
        }
    }
}

/// All but the places of use and the rule, in lines that follow the first with an indent.
impl fmt::Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "{}: {}", self.error.as_deref().unwrap_or("differing copies"), self.subject)?;
        match &self.verification {
            Some(report) => report
                .to_string()
                .lines()
                .rev()
                .skip(2)
                .collect::<Vec<_>>()
                .iter()
                .rev()
                .try_for_each(|line| writeln!(f, "  {}", line.strip_prefix("  ").unwrap_or(line)))?,
            None => writeln!(f, "  {}", self.message)?,
        }
        for Concerned { class, origin } in self.classes.iter().filter(|_| self.error.is_some()) {
            writeln!(f, "  {} comes from {origin}", class.replace('/', "."))?;
        }
        self.nearest.iter().try_for_each(|nearest| writeln!(f, "  nearest match: {nearest}"))?;
        self.notes.iter().try_for_each(|note| writeln!(f, "  note: {note}"))
    }
}
