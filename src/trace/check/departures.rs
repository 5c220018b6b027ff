//! Recognizing the bugs of HotSpot that the model does not copy. Each has its heading in `notes/remarks.md`.

use super::judge::{Evidence, LINKAGE_ERRORS, Thrown};
use super::{ClassFiles, Standing};
use crate::jdk::stack::Site;
use crate::model::classfile::{Constant, Instruction};
use crate::model::linking::{can_override, select_special};
use crate::model::machine::*;
use crate::trace::observe::Freedom;

/// The errors that deriving a class can end in.
const DERIVATION_ERRORS: [&str; 7] = [
    "ClassCircularityError",
    "ClassFormatError",
    "IllegalAccessError",
    "IncompatibleClassChangeError",
    "LinkageError",
    "NoClassDefFoundError",
    "UnsupportedClassVersionError",
];

/// What a VM does in place of the step that the model has taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Instead<'a> {
    /// It throws the error of `java.lang` with this name.
    Throws(&'a str),
    /// It lets a class pass verification.
    Accepts,
    /// It selects this method.
    Invokes(MethodId),
    /// It leaves out the method that the model has invoked.
    Returns,
    /// It completes the instruction in a way that the model cannot follow.
    GoesOn,
}

impl Evidence<'_> {
    /// The remark that explains the difference, if there is one.
    pub(super) fn departure(&self) -> Option<&'static str> {
        let is_seen = |instead| match instead {
            Instead::Throws(error) => self.thrown.may_be(error),
            Instead::Accepts => self.thrown != Thrown::Named("VerifyError"),
            Instead::Invokes(_) | Instead::Returns => true,
            Instead::GoesOn => self.thrown == Thrown::Nothing,
        };
        self.departures().into_iter().find(|&(_, instead)| is_seen(instead)).map(|(remark, _)| remark)
    }

    /// All that a VM may do instead, as a known departure or as a choice of error.
    pub(super) fn alternatives(&self) -> Vec<(Standing, Instead<'static>)> {
        let refusals = [(Fault::VerifyError, "ClassFormatError"), (Fault::ClassFormatError, "VerifyError")];
        let others = refusals.into_iter().filter(|&(ours, _)| self.has_raised(ours));
        let others = others.map(|(_, theirs)| (Standing::Open(Freedom::WhichError), Instead::Throws(theirs)));
        self.departures()
            .into_iter()
            .map(|(remark, instead)| (Standing::Departure(remark), instead))
            .chain(others)
            .collect()
    }

    pub(super) fn has_raised(&self, fault: Fault) -> bool {
        self.raised.is_some_and(|raised| raised.is(fault))
    }

    /// Whether the model has raised an error that the remark with this heading discusses.
    fn is_under(&self, remark: &str) -> bool {
        self.reason().and_then(Reason::remark) == Some(remark)
    }

    /// What some release of HotSpot does in place of this step, each with its remark.
    fn departures(&self) -> Vec<(&'static str, Instead<'static>)> {
        use Instruction::*;
        let (m, instruction) =
            (&*self.model.vm, self.culprit.and_then(|site| self.model.op(site)).map(|op| op.instruction));
        let by_interface = matches!(instruction, Some(Invokeinterface(..)));
        let selects = by_interface || matches!(instruction, Some(Invokevirtual(_)));
        let fails_on_null = self.raised.is_some_and(|it| it.on_null && it.exception.class.ends_with("Error"));
        let (no_body, changed, missing) =
            ("AbstractMethodError", "IncompatibleClassChangeError", "NoClassDefFoundError");
        let is_unordered = self.is_under("verify-which-error");
        let throwing: [(_, _, &[_]); 11] = [
            ("select-conflict-by-interface", by_interface && self.is_under("select-conflict-by-interface"), &[no_body]),
            ("select-private-hides-default", selects && has_passed_private_method(m), &[no_body]),
            (
                "select-private-interface-method",
                by_interface && self.lacks_body_beside_private_method(),
                &["StackOverflowError"],
            ),
            (
                "select-special-before-null",
                matches!(instruction, Some(Invokespecial(_))) && self.selects_nothing_for_null(),
                &[no_body, changed],
            ),
            ("handle-kind-mismatch", self.model.track.refused_handle, &[changed, "NoSuchMethodError"]),
            ("invoke-null-before-linking", fails_on_null, &["NullPointerException"]),
            ("derive-which-error", self.raised.is_some_and(|raised| raised.has_rivals), &DERIVATION_ERRORS),
            ("format-old-names", self.has_loaded && has_old_foreign_text(m), &["ClassFormatError"]),
            ("verify-which-error", self.has_raised(Fault::ClassFormatError), &["ClassCircularityError"]),
            ("verify-which-error", is_unordered && self.has_raised(Fault::ClassFormatError), &[changed, missing]),
            ("verify-which-error", is_unordered && self.has_raised(Fault::VerifyError), &[missing]),
        ];
        let is_folded = |index| self.culprit.is_some_and(|site| reads_changing_constant(m, site, index));
        let others = [
            ("select-narrowed-access", selects.then(|| self.passed_narrowed_method()).flatten()),
            ("init-with-parameters", is_in_initializer_with_parameters(m).then_some(Instead::Returns)),
            ("verify-invokespecial-class", self.has_refused_special_of_interface().then_some(Instead::Accepts)),
            ("verify-new-twice", self.is_under("verify-new-twice").then_some(Instead::Accepts)),
            ("infer-uninitialized-objects", self.is_under("infer-uninitialized-objects").then_some(Instead::Accepts)),
            (
                "access-final-write-old",
                matches!(instruction, Some(Getstatic(index)) if self.raised.is_none() && is_folded(index))
                    .then_some(Instead::GoesOn),
            ),
            (
                "resolve-failure-forgotten",
                instruction.filter(|&it| self.may_be_remembered(it)).map(|_| Instead::GoesOn),
            ),
        ];
        let throwing = throwing.into_iter().filter(|row| row.1);
        let throwing =
            throwing.flat_map(|(remark, _, errors)| errors.iter().map(move |error| (remark, Instead::Throws(error))));
        let mut all: Vec<_> = throwing.collect();
        all.extend(others.into_iter().filter_map(|(remark, instead)| Some((remark, instead?))));
        all
    }

    /// Whether the model has refused an `invokespecial` that names an interface. It has not loaded that to do so.
    fn has_refused_special_of_interface(&self) -> bool {
        let Some(Reason::Unverifiable { finding, .. }) = self.reason() else { return false };
        let file = finding.named.as_ref().and_then(|name| ClassFiles::of(&self.model.vm).find(name));
        file.is_some_and(|file| file.access_flags.is_interface())
    }

    /// Whether the model has thrown again an error that HotSpot does not remember: one of a bootstrap method that is no
    /// `LinkageError`, or that of a class which verification missed.
    fn may_be_remembered(&self, instruction: Instruction) -> bool {
        use Instruction::*;
        let m = &*self.model.vm;
        let caught = m.thread.frames.top().peek::<Ref>(0).filter(|&top| m.is_a(top, "java/lang/Error"));
        let class = match m.ending.as_deref() {
            Some(crate::model::machine::Ending::Uncaught { class, .. }) => Some(class.clone()),
            _ => caught.map(|error| m.class(m.heap.class_of(error)).java_name()),
        };
        let has_missed = |class| matches!(m.status(class), Status::Unlinkable(it) if m.is_a(m.global(it), "java/lang/NoClassDefFoundError"));
        match class.as_deref().and_then(|class| class.rsplit('.').next()).filter(|_| self.recent.is_empty()) {
            Some("NoClassDefFoundError") => m.classes().any(has_missed),
            Some(name)
                if name != "BootstrapMethodError" && !LINKAGE_ERRORS.contains(&name) && name.ends_with("Error") =>
            {
                matches!(instruction, Ldc(_) | LdcW(_) | Ldc2W(_) | Invokedynamic(_))
            }
            _ => false,
        }
    }

    /// The class and the resolved method of the invocation at fault.
    fn call(&self) -> Option<(ClassId, Callee)> {
        use Instruction::*;
        let (m, site) = (&*self.model.vm, self.culprit?);
        let (Invokevirtual(index) | Invokespecial(index) | Invokeinterface(index, _)) =
            self.model.op(site)?.instruction
        else {
            return None;
        };
        let class = m.method(site.method).class;
        if let Link::Method(callee) = m.link_of(class, index) { Some((class, callee)) } else { None }
    }

    /// Whether an `invokespecial` on `null` has no method to run.
    fn selects_nothing_for_null(&self) -> bool {
        let m = &*self.model.vm;
        let is_null = self.raised.is_some_and(|raised| raised.on_null && raised.is(Fault::NullPointerException));
        self.call().filter(|_| is_null).is_some_and(|(class, Callee { method, named, .. })| {
            let above = m.class(class).superclass.filter(|&above| m.ancestry(above).any(|it| it == named));
            !select_special(m, above.unwrap_or(named), method).is_ok_and(|it| !m.method(it).flags.is_abstract())
        })
    }

    /// What HotSpot does if the model has selected a method that [passes a narrowed one](narrowed_method). One that has
    /// no body leaves no frame to tell by.
    fn passed_narrowed_method(&self) -> Option<Instead<'static>> {
        let m = &*self.model.vm;
        let narrowed = match self.call().filter(|_| self.has_raised(Fault::AbstractMethodError)) {
            Some((_, callee)) => namesakes(m, callee.method, own_classes(m))
                .filter(|&method| m.method(method).flags.is_abstract())
                .find_map(|method| narrowed_method(m, method))?,
            None => narrowed_method(m, just_selected(m)?.0)?,
        };
        let has_body = !m.method(narrowed).flags.is_abstract();
        Some(if has_body { Instead::Invokes(narrowed) } else { Instead::Throws("AbstractMethodError") })
    }

    /// Whether the model has found no body for a method that some interface has a private one like.
    fn lacks_body_beside_private_method(&self) -> bool {
        let m = &*self.model.vm;
        let lacks_body = self.raised.is_some_and(|raised| raised.is(Fault::AbstractMethodError));
        self.call().filter(|_| lacks_body).is_some_and(|(_, callee)| {
            let interfaces = m.classes().filter(|&class| m.class(class).is_interface());
            namesakes(m, callee.method, interfaces).any(|method| m.method(method).flags.is_private())
        })
    }
}

/// Whether the model has just begun a class initialization method that has parameters.
fn is_in_initializer_with_parameters(m: &Machine) -> bool {
    let (method, index) = m.thread.frames.top().place();
    index == 0 && m.method(method).role == Role::ClassInitialization && m.method(method).arguments > 0
}

/// The methods of `classes` that have the name and descriptor of `method`.
fn namesakes(m: &Machine, method: MethodId, classes: impl Iterator<Item = ClassId>) -> impl Iterator<Item = MethodId> {
    let (name, descriptor) = m.signature(method);
    classes.filter_map(move |class| m.class(class).declared_method(name, descriptor))
}

/// The method that has just been invoked on a receiver, and the receiver's class.
fn just_selected(m: &Machine) -> Option<(MethodId, ClassId)> {
    let (frame, receiver) = (m.thread.frames.top(), m.thread.frames.top().local::<Ref>(0).filter(|it| !it.is_null())?);
    (frame.method().is_declared() && frame.pc() == 0).then(|| (frame.method(), m.heap.class_of(receiver)))
}

/// Whether a default method has just been selected for a receiver whose class has a private method like it, or has a
/// static one and inherits an abstract one.
pub fn has_passed_private_method(m: &Machine) -> bool {
    just_selected(m).filter(|_| m.class(m.current_class()).is_interface()).is_some_and(|(selected, class)| {
        let flags = || namesakes(m, selected, m.ancestry(class)).map(|method| m.method(method).flags);
        let mut inherited = namesakes(m, selected, m.class(class).superinterfaces.iter().copied());
        flags().any(|flags| flags.is_private())
            || flags().any(|flags| flags.is_static()) && inherited.any(|method| m.method(method).flags.is_abstract())
    })
}

/// The method with package access, which `method` does not override, past which it overrides a public or protected one.
fn narrowed_method(m: &Machine, method: MethodId) -> Option<MethodId> {
    let Method { class, flags, .. } = *m.method(method);
    let overrides = |above| can_override(m, m.class(class), flags, above);
    namesakes(m, method, m.ancestry(class).skip(1)).find(|&between| {
        let Method { class, flags, .. } = *m.method(between);
        let above = m.ancestry(class).skip(1).chain(m.class(class).superinterfaces.iter().copied());
        !flags.is_private() && !flags.is_static() && !overrides(between) && namesakes(m, method, above).any(overrides)
    })
}

fn own_classes(m: &Machine) -> impl Iterator<Item = ClassId> {
    m.classes().filter(|&class| m.class(class).loader != LoaderId::BOOT && m.class(class).file.is_some())
}

/// Whether a class older than version 49 has text beyond ASCII, which may be a name that is no Java identifier.
fn has_old_foreign_text(m: &Machine) -> bool {
    own_classes(m).map(|class| m.file(class)).filter(|file| file.major_version < 49).any(|file| {
        let is_foreign = |index| matches!(file.constant(index), Constant::Utf8(_)) && !file.utf8(index).is_ascii();
        (1..file.constant_pool.len() as u16).any(is_foreign)
    })
}

/// Whether `getstatic` at `index` in the method of `site` reads a `final` field that its class sets outside its
/// initializer.
fn reads_changing_constant(m: &Machine, site: Site, index: u16) -> bool {
    let read = m.link_of(m.method(site.method).class, index);
    let Link::Field(Field { class, flags, .. }) = read else { return false };
    let sets =
        |instruction: &Instruction| matches!(*instruction, Instruction::Putstatic(it) if m.link_of(class, it) == read);
    let others = m.class(class).methods().filter(|&method| m.method(method).role != Role::ClassInitialization);
    flags.is_final() && others.filter_map(|method| m.bytecode(method)).any(|code| code.instructions.iter().any(sets))
}

/// The remark that explains why HotSpot crashes on the program that `m` has run, if there is one.
pub fn known_crash(m: &Machine) -> Option<&'static str> {
    own_classes(m).find_map(|class| match class {
        _ if has_miscounted_table(m, class) => Some("select-table-crash"),
        _ if inherits_private_static_and_abstract(m, class) => Some("select-private-interface-method"),
        _ => None,
    })
}

/// Whether a class overrides a method past another that it does not override, where the first is an interface's, or the
/// class is old and has a subclass.
fn has_miscounted_table(m: &Machine, id: ClassId) -> bool {
    let class = m.class(id);
    let is_old_superclass =
        || m.file(id).major_version < 51 && own_classes(m).any(|it| m.class(it).superclass == Some(id));
    class.methods().any(|method| {
        let overrides = |above| can_override(m, class, m.method(method).flags, above);
        let mut inherited = namesakes(m, method, m.ancestry(id).skip(1));
        inherited.next().is_some_and(|nearest| !overrides(nearest))
            && (namesakes(m, method, class.superinterfaces.iter().copied()).any(overrides)
                || inherited.any(overrides) && is_old_superclass())
    })
}

/// Whether a class has a static method, and superinterfaces with a private and an abstract one like it.
fn inherits_private_static_and_abstract(m: &Machine, class: ClassId) -> bool {
    let methods = m.ancestry(class).flat_map(|above| m.class(above).methods());
    methods.filter(|&method| m.method(method).flags.is_static()).any(|method| {
        let others =
            || namesakes(m, method, m.class(class).superinterfaces.iter().copied()).map(|it| m.method(it).flags);
        others().any(|flags| flags.is_private()) && others().any(|flags| flags.is_abstract())
    })
}
