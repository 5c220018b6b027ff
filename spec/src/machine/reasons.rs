//! Why the machine raises an exception, as data. A [`Library`](super::Library) puts a reason into words.

use super::words::{Bits, Typed};
use super::{Class, ClassId, Field, LoaderId, MethodId, ModuleId, Name};
use crate::classfile::FormatError;
use crate::verify::{Finding, supertypes::Objection};

/// The condition under which an exception was raised, with the classes and members concerned.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reason {
    /// An operand has failed a check that the page of its instruction lists.
    Operand(Check<Bits>),

    /// The loader has no class of this name.
    NotFound { loader: LoaderId, name: Name },
    /// A class loader that reflection has asked has given no class of this name.
    NotReturned { name: Name },
    /// A loading constraint binds the loader to another class of that name.
    BoundToOtherClass { loader: LoaderId, bound: ClassId },
    /// The loaders of two classes would have to agree on a name, and do not.
    LoadersDisagree { a: ClassId, b: ClassId, name: Name },
    /// The loader has already defined a class of this name.
    DefinedTwice { loader: LoaderId, name: Name },
    /// The bytes for a class, whose name may be known, are no class file that this machine supports.
    Malformed { name: Option<Name>, error: FormatError },
    /// The class file holds another class than the one that was expected.
    WrongName { expected: Name, found: Name },
    /// The class of this name is among its own supertypes.
    Circular { name: Name },
    /// A class may not have this direct supertype.
    UnfitSupertype { class: Whereabouts, supertype: ClassId, objection: Objection },
    /// A class or interface overrides this `final` method.
    OverridesFinal { class: Whereabouts, is_interface: bool, method: MethodId },
    /// The class does not verify.
    Unverifiable { class: ClassId, finding: Box<Finding> },

    /// Verification or resolution has failed before, with an error that had this message.
    FailedBefore { message: String },
    /// The class has no such field.
    NoSuchField { class: ClassId, name: Name, descriptor: Name },
    /// The class or interface that the reference names has no such method. A constructor is not inherited.
    NoSuchMethod { class: ClassId, name: Name, descriptor: Name },
    /// A reference to the method of a class names this interface.
    ClassExpected(ClassId),
    /// A reference to the method of an interface names this class.
    InterfaceExpected(ClassId),
    /// A method handle of this kind cannot stand for the member of this name, or cannot reach it through the class that
    /// it names.
    UnfitHandle { name: Name, kind: u8, names_supertype: bool },
    /// `d` may not access the class.
    InaccessibleClass { d: Whereabouts, class: ClassId, barrier: Barrier },
    /// `d` may not access the field.
    InaccessibleField { d: ClassId, field: Field },
    /// `d` may not access the method.
    InaccessibleMethod { d: ClassId, method: MethodId },

    /// The field is static and the instruction is for instance fields, or the other way round.
    OtherKindOfField(Field),
    /// The field is `final`, and the current method is not the initialization method of the field's class.
    FinalFieldWritten { field: Field, method: MethodId, is_waivable: bool },
    /// The method is not static.
    StaticMethodExpected(MethodId),
    /// The method is static.
    InstanceMethodExpected(MethodId),
    /// The class is abstract, or is an interface.
    NotInstantiable(ClassId),
    /// The method that is selected is abstract, or there is none.
    NoImplementation { class: ClassId, method: MethodId },
    /// No class has the method, and several of the most specific interfaces have a default for it.
    ConflictingDefaults(Vec<MethodId>),
    /// The method that was selected for one of an interface is neither public nor private.
    SelectedNotPublic(MethodId),
    /// A method handle stands for no method.
    NoTarget,

    /// The initializer of the class has thrown an exception that is not an `Error`.
    InitializerFailed(ClassId),
    /// An earlier initialization of the class has failed.
    Erroneous(ClassId),
    /// It is the cause of that: what the initializer of the class threw then.
    EarlierFailure(ClassId),

    /// The thread does not own the monitor that it must exit.
    NotOwner,
    /// The method completes while it still holds a monitor that it has entered.
    UnbalancedMonitors,
    /// The thread was interrupted while it waited, or slept.
    Interrupted { asleep: bool },
    /// Instances of the class cannot be cloned.
    NotCloneable(ClassId),
    /// The thread's stack is full.
    StackFull,
    /// The heap is full.
    HeapFull,
    /// An array would be longer than any that this machine makes.
    ArrayTooLong,
}

/// How the operands of an instruction can make it throw. `W` is what the rule computes with. A class of that kind is
/// the class of the operand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Check<W> {
    /// The divisor is zero.
    DivisionByZero,
    /// The object or array is `null`.
    Null,
    /// The index is negative, or not below the length.
    OutOfBounds { index: Typed<i32, W>, length: Typed<i32, W> },
    /// A count is negative.
    NegativeSize(Typed<i32, W>),
    /// The value is neither `null` nor an instance of the array's component type.
    NotStorable(Typed<ClassId, W>),
    /// The object is neither `null` nor an instance of the type.
    FailedCast(Typed<ClassId, W>, ClassId),
    /// The receiver does not implement the interface that the reference names.
    NotImplemented(Typed<ClassId, W>, ClassId),
    /// The current class is an interface, and the receiver does not implement it.
    ForeignReceiver(Typed<ClassId, W>, ClassId),
}

/// What keeps one class from another.
///
/// JVMS §5.4.4
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Barrier {
    /// It is not public, and is in another run-time package.
    NotPublic,
    /// Its module is not read.
    NotRead,
    /// Its package is not exported.
    NotExported,
}

/// A class that may not have been created yet.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Whereabouts {
    /// Its name as `Class.getName` gives it.
    pub name: String,
    /// Its defining loader.
    pub loader: LoaderId,
    /// Its run-time module.
    pub module: ModuleId,
}

impl From<&Class> for Whereabouts {
    fn from(class: &Class) -> Whereabouts {
        Whereabouts { name: class.java_name(), loader: class.loader, module: class.module }
    }
}

impl Reason {
    pub(crate) fn no_such_method(class: ClassId, name: &[u8], descriptor: &[u8]) -> Reason {
        Reason::NoSuchMethod { class, name: name.into(), descriptor: descriptor.into() }
    }

    /// The section of the JVMS that states the condition, unless that is the page of the instruction, or the JLS.
    pub fn section(&self) -> Option<&'static str> {
        use Reason::*;
        Some(match self {
            NotFound { .. } | NotReturned { .. } => "5.3",
            BoundToOtherClass { .. } | LoadersDisagree { .. } => "5.3.4",
            Malformed { error, .. } => error.section,
            DefinedTwice { .. } | WrongName { .. } | Circular { .. } => "5.3.5",
            UnfitSupertype { .. } | OverridesFinal { .. } => "5.3.5",
            Unverifiable { finding, .. } => finding.section,
            FailedBefore { .. } => "5.4.3",
            NoSuchField { .. } => "5.4.3.2",
            NoSuchMethod { .. } | ClassExpected(_) => "5.4.3.3",
            InterfaceExpected(_) => "5.4.3.4",
            UnfitHandle { .. } | NoTarget => "5.4.3.5",
            InaccessibleClass { .. } | InaccessibleField { .. } | InaccessibleMethod { .. } => "5.4.4",
            NoImplementation { .. } | ConflictingDefaults(_) => "5.4.6",
            InitializerFailed(_) | Erroneous(_) | EarlierFailure(_) => "5.5",
            UnbalancedMonitors => "2.11.10",
            StackFull => "2.5.2",
            HeapFull | ArrayTooLong => "2.5.3",
            Operand(_) | OtherKindOfField(_) | FinalFieldWritten { .. } | NotInstantiable(_) => return None,
            StaticMethodExpected(_) | InstanceMethodExpected(_) => return None,
            SelectedNotPublic(_) | NotOwner | Interrupted { .. } | NotCloneable(_) => return None,
        })
    }

    /// The remark that tells where machines differ on this condition, if they are known to.
    pub fn remark(&self) -> Option<&'static str> {
        match self {
            Reason::Operand(Check::ForeignReceiver(..)) => Some("select-special-in-interface"),
            Reason::Malformed { error, .. } => error.remark,
            Reason::Unverifiable { finding, .. } => finding.remark,
            Reason::OverridesFinal { is_interface: true, .. } => Some("format-extra-checks"),
            Reason::FailedBefore { .. } => Some("resolve-same-error"),
            Reason::UnfitHandle { names_supertype: true, .. } => Some("handle-names-supertype"),
            Reason::FinalFieldWritten { is_waivable: true, .. } => Some("access-final-write-old"),
            Reason::ConflictingDefaults(_) => Some("select-conflict-by-interface"),
            Reason::UnbalancedMonitors => Some("monitor-unbalanced"),
            _ => None,
        }
    }
}
