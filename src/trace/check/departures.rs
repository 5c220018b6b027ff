//! Recognizing the bugs of HotSpot that the model does not copy. Each has its heading in `notes/remarks.md`.

use super::judge::{Evidence, LINKAGE_ERRORS, Thrown};
use crate::classpath::ClassPath;
use crate::jdk::stack::Site;
use crate::model::classfile::{ClassFile, Constant, Instruction, Options};
use crate::model::linking::{can_override, select_special};
use crate::model::machine::*;

impl Evidence<'_> {
    /// The remark that explains the difference, if there is one.
    pub(super) fn departure(&self) -> Option<&'static str> {
        let instruction = self.culprit.and_then(|site| self.model.op(site)).map(|op| op.instruction);
        let of_instruction = instruction.and_then(|instruction| self.in_executing(instruction));
        of_instruction.or_else(|| self.in_linking(instruction)).or_else(|| self.in_judging_a_class())
    }

    /// Whether the message of what the model has raised has all these words.
    fn said(&self, words: &[&str]) -> bool {
        self.raised.is_some_and(|raised| words.iter().all(|word| raised.message().contains(word)))
    }

    fn in_executing(&self, instruction: Instruction) -> Option<&'static str> {
        use Instruction::*;
        let (m, lacks_body) = (&*self.model.vm, self.thrown.may_be("AbstractMethodError"));
        let overflows = self.thrown == Thrown::Named("StackOverflowError");
        let completes = self.thrown == Thrown::Nothing && self.raised.is_none();
        Some(match instruction {
            Invokeinterface(..) if lacks_body && self.said(&["Conflicting default"]) => "select-conflict-by-interface",
            Invokeinterface(..) | Invokevirtual(_) if lacks_body && has_passed_private_method(m) => {
                "select-private-hides-default"
            }
            Invokeinterface(..) | Invokevirtual(_) if self.has_passed_narrowed_method() => "select-narrowed-access",
            Invokeinterface(..) if overflows && self.lacks_body_beside_private_method() => {
                "select-private-interface-method"
            }
            Invokespecial(_) if self.selects_nothing_for_null() => "select-special-before-null",
            Getstatic(index) if completes && reads_changing_constant(m, self.culprit?, index) => {
                "access-final-write-old"
            }
            _ => return None,
        })
    }

    fn in_linking(&self, instruction: Option<Instruction>) -> Option<&'static str> {
        let is_mismatch = self.thrown.may_be("IncompatibleClassChangeError") || self.thrown.may_be("NoSuchMethodError");
        let fails_on_null = self.raised.is_some_and(|it| it.on_null && it.exception.class.ends_with("Error"));
        let has_rivals = self.raised.is_some_and(|raised| raised.has_rivals);
        Some(match self.thrown {
            _ if self.model.track.refused_handle && is_mismatch => "handle-kind-mismatch",
            thrown if thrown.may_be("NullPointerException") && fails_on_null => "invoke-null-before-linking",
            Thrown::Named(name) if LINKAGE_ERRORS.contains(&name) && name != "VerifyError" && has_rivals => {
                "derive-which-error"
            }
            _ if is_in_initializer_with_parameters(&self.model.vm) => "init-with-parameters",
            Thrown::Nothing if self.may_be_remembered(instruction?) => "resolve-failure-forgotten",
            _ => return None,
        })
    }

    fn in_judging_a_class(&self) -> Option<&'static str> {
        let is_malformed = self.raised.is_some_and(|raised| raised.is(Fault::ClassFormatError));
        let is_cut = self.said(&["truncated class file"]);
        Some(match self.thrown {
            Thrown::Named("VerifyError") => return None,
            Thrown::Named("ClassFormatError") if has_old_foreign_text(&self.model.vm) => "format-old-names",
            Thrown::Named("ClassCircularityError") if is_malformed => "verify-which-error",
            Thrown::Named("IncompatibleClassChangeError" | "NoClassDefFoundError") if is_cut => "verify-which-error",
            Thrown::Named("NoClassDefFoundError") if self.said(&["wanted", "[]", "§4.10"]) => "verify-which-error",
            _ if self.has_refused_special_of_interface() => "verify-invokespecial-class",
            _ if self.said(&["an earlier object from here"]) => "verify-new-twice",
            _ if self.said(&["putfield", "uninitializedThis", "§4.10.2"]) => "infer-uninitialized-objects",
            _ => return None,
        })
    }

    /// Whether the model has refused an `invokespecial` that names an interface. It has not loaded that to do so.
    fn has_refused_special_of_interface(&self) -> bool {
        let (vm, message) = (&self.model.vm, self.raised.map_or("", |raised| raised.message()));
        let Some((before, _)) = message.split_once(" is not the current class, a superclass") else { return false };
        let (name, program) = (before.rsplit(": ").next().unwrap_or_default(), &vm.platform.program);
        let on_disk =
            || Some(ClassPath::open(&program.class_path, vm.jdk.feature).ok()?.find(name.as_bytes()).ok()??.bytes);
        let in_jdk = vm.jdk.image.class(name.as_bytes()).map(|(_, bytes)| bytes);
        let bytes = in_jdk.or_else(|| program.classes.get(name).cloned()).or_else(on_disk);
        let file =
            bytes.and_then(|bytes| ClassFile::parse(bytes, Options { trusted: true, ..Options::default() }).ok());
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

    /// Whether an `invokespecial` on `null` has no method to run, and the VM has thrown the error for that.
    fn selects_nothing_for_null(&self) -> bool {
        let m = &*self.model.vm;
        let is_null = self.raised.is_some_and(|raised| raised.on_null && raised.is(Fault::NullPointerException));
        let is_thrown = self.thrown.may_be("AbstractMethodError") || self.thrown.may_be("IncompatibleClassChangeError");
        self.call().filter(|_| is_null && is_thrown).is_some_and(|(class, Callee { method, named, .. })| {
            let above = m.class(class).superclass.filter(|&above| m.ancestry(above).any(|it| it == named));
            !select_special(m, above.unwrap_or(named), method).is_ok_and(|it| !m.method(it).flags.is_abstract())
        })
    }

    /// Whether the model has selected a method that [passes a narrowed one](passes_narrowed_method). One that has no
    /// body leaves no frame to tell by.
    fn has_passed_narrowed_method(&self) -> bool {
        let m = &*self.model.vm;
        match self.call().filter(|_| self.raised.is_some_and(|raised| raised.is(Fault::AbstractMethodError))) {
            Some((_, callee)) => namesakes(m, callee.method, own_classes(m))
                .any(|method| m.method(method).flags.is_abstract() && passes_narrowed_method(m, method)),
            None => just_selected(m).is_some_and(|(selected, _)| passes_narrowed_method(m, selected)),
        }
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

/// Whether `method` overrides a public or protected one past a method with package access, which it does not override.
fn passes_narrowed_method(m: &Machine, method: MethodId) -> bool {
    let Method { class, flags, .. } = *m.method(method);
    let overrides = |above| can_override(m, m.class(class), flags, above);
    namesakes(m, method, m.ancestry(class).skip(1)).any(|between| {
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
