//! The words that rules are written in.
//!
//! A rule is generic over [`Jvm`], so one text can be read in several ways. [`step`](crate::step) reads it as what to
//! do to a state. Read with formulas for operands, it yields its exceptions in order and then its effect. That works
//! because a rule never asks Rust to branch on an operand: it says `raise_if`, `jump_if` and `select`.

pub use crate::machine::words::{Operand, Typed, select};

use crate::classfile::Target;
use crate::linking::{Current, Selection};
use crate::machine::words::{Computational, Word};
use crate::machine::*;

/// An `int`.
pub type Int<M> = Typed<i32, <M as Jvm>::Word>;
/// A `long`.
pub type Long<M> = Typed<i64, <M as Jvm>::Word>;
/// A `float`.
pub type Float<M> = Typed<f32, <M as Jvm>::Word>;
/// A `double`.
pub type Double<M> = Typed<f64, <M as Jvm>::Word>;
/// A `reference`.
pub type Reference<M> = Typed<Ref, <M as Jvm>::Word>;
/// True or false.
pub type Truth<M> = Typed<bool, <M as Jvm>::Word>;
/// A value of any type.
pub type Any<M> = Operand<<M as Jvm>::Word>;

/// The result of a rule: the machine after it, or why it has stopped short.
pub type Step<M> = Attempt<M>;

/// The result of a part of a rule that also yields a `T`.
pub type With<M, T> = Attempt<(M, T)>;

/// A machine, as a rule sees it.
pub trait Jvm: Sized {
    /// What its values are made of.
    type Word: Word;

    /// The operand that lies under `depth` other entries of the operand stack. It must be as `wanted`.
    ///
    /// JVMS §2.6.2
    fn peek(self, depth: usize, wanted: Wanted) -> With<Self, Any<Self>>;
    /// Pops an operand, which must be as `wanted`.
    fn pop(self, wanted: Wanted) -> With<Self, Any<Self>>;
    /// Pushes `value`, for which `max_stack` must leave room.
    fn push(self, value: impl Into<Any<Self>>) -> Step<Self>;
    /// What local variable `index` holds, which must be as `wanted`.
    ///
    /// JVMS §2.6.1
    fn local(self, index: u16, wanted: Wanted) -> With<Self, Any<Self>>;
    /// Sets local variable `index`, and the next one too for a `long` or `double`.
    fn set_local(self, index: u16, value: impl Into<Any<Self>>) -> Step<Self>;

    /// Raises an exception of `class` if `condition` holds.
    ///
    /// JVMS §2.10
    #[track_caller]
    fn raise_if(self, condition: Truth<Self>, class: Fault, why: Check<Self::Word>) -> Step<Self>;
    /// The machine is stuck unless `condition` holds. Verification ensures that it does.
    ///
    /// JVMS §6.1
    fn require(self, condition: impl Into<Truth<Self>>, what: &'static str) -> Step<Self>;
    /// The machine is stuck unless `objectref` is an instance of `class`.
    fn require_instance(self, objectref: Reference<Self>, class: ClassId) -> Step<Self>;

    /// Does the `half` of a rule that resolves and checks. It knows the current method, and no operand. If it is not
    /// `needed`, nothing is resolved, and its result is of no consequence.
    ///
    /// JVMS §5.4.3
    fn link_if<T: Default>(self, needed: Truth<Self>, half: impl FnOnce(Current) -> Attempt<T>) -> With<Self, T>;
    /// Makes sure that `class` is initialized, or is being initialized by the current thread.
    ///
    /// JVMS §5.5
    fn initialize(self, class: ClassId) -> Step<Self>;

    /// The answer to a `question` about an object, and perhaps an `other`. It never changes.
    fn ask(&self, question: Question, objectref: Reference<Self>, other: Reference<Self>) -> Self::Word;
    /// Reads a variable.
    fn read(self, variable: Variable<Self::Word>) -> With<Self, Any<Self>>;
    /// Writes a variable.
    fn write(self, variable: Variable<Self::Word>, value: Any<Self>) -> Step<Self>;
    /// Gives or makes an object. Garbage may have to be collected first, and the heap may be full.
    fn obtain(self, object: Object<Self::Word>) -> With<Self, Reference<Self>>;
    /// Enters the monitor of an object, at once or when its owner has left it.
    ///
    /// JVMS §2.11.10
    fn enter_monitor(self, objectref: Reference<Self>) -> Step<Self>;
    /// Undoes one entry into the monitor of an object, or raises `IllegalMonitorStateException`.
    fn exit_monitor(self, objectref: Reference<Self>) -> Step<Self>;

    /// Continues at `target` if `condition` holds, and otherwise at the next instruction.
    fn jump_if(self, condition: Truth<Self>, target: Target) -> Step<Self>;
    /// Continues at the target of the case for `key`, or else at `default`. `case` gives each of `count` cases, in the
    /// order of their keys.
    fn switch(self, key: Int<Self>, count: usize, case: impl Fn(usize) -> (i32, Target), default: Target)
    -> Step<Self>;
    /// The `returnAddress` of the next instruction.
    fn return_address(&self) -> Any<Self>;
    /// Continues at a `returnAddress`.
    fn jump_to_address(self, address: Any<Self>) -> Step<Self>;
    /// Throws an object that exists.
    fn throw(self, objectref: Reference<Self>) -> Step<Self>;

    /// Invokes a method on the arguments that lie on the operand stack, or raises `StackOverflowError`.
    ///
    /// JVMS §2.11.8
    fn invoke(self, invocation: Invocation<Self::Word>) -> Step<Self>;
    /// Completes the current method normally. If its monitors are out of balance, that raises
    /// `IllegalMonitorStateException`.
    ///
    /// JVMS §2.6.4
    fn complete(self, result: Option<Any<Self>>) -> Step<Self>;
    /// The receiver of the current method, if that is a constructor and has yet to invoke another on it.
    fn uninitialized_this(&self) -> Option<Reference<Self>>;

    /// Pops a `T`.
    fn pop_as<T: Computational>(self) -> With<Self, Typed<T, Self::Word>> {
        self.pop(Wanted::Exactly(T::TYPE)).map(|(s, operand)| (s, Typed::new(operand.word)))
    }

    /// Pops an `int`.
    fn pop_int(self) -> With<Self, Int<Self>> {
        self.pop_as()
    }

    /// Pops a `long`.
    fn pop_long(self) -> With<Self, Long<Self>> {
        self.pop_as()
    }

    /// Pops a `float`.
    fn pop_float(self) -> With<Self, Float<Self>> {
        self.pop_as()
    }

    /// Pops a `double`.
    fn pop_double(self) -> With<Self, Double<Self>> {
        self.pop_as()
    }

    /// Pops `null`, or a reference to an initialized object.
    fn pop_reference(self) -> With<Self, Reference<Self>> {
        self.pop_as()
    }

    /// Raises `NullPointerException` if `objectref` is `null`.
    #[track_caller]
    fn non_null(self, objectref: Reference<Self>) -> Step<Self> {
        self.raise_if(objectref.is_null(), Fault::NullPointerException, Check::Null)
    }

    /// Does the `half` of a rule that resolves and checks.
    fn link<T: Default>(self, half: impl FnOnce(Current) -> Attempt<T>) -> With<Self, T> {
        self.link_if(true.into(), half)
    }

    /// Continues at `target`.
    fn jump(self, target: Target) -> Step<Self> {
        self.jump_if(true.into(), target)
    }

    /// The class of an object.
    fn class_of(&self, objectref: Reference<Self>) -> Typed<ClassId, Self::Word> {
        Typed::new(self.ask(Question::Class, objectref, objectref))
    }

    /// The length of an array.
    fn length(&self, arrayref: Reference<Self>) -> Int<Self> {
        Typed::new(self.ask(Question::Length, arrayref, arrayref))
    }

    /// Whether `objectref` is not `null`, and is a value of type `t`.
    fn is_instance(&self, objectref: Reference<Self>, t: ClassId) -> Truth<Self> {
        Typed::new(self.ask(Question::IsInstance(t), objectref, objectref))
    }

    /// Whether an object is an array whose components are of this `kind`.
    fn is_array_of(&self, objectref: Reference<Self>, kind: Kind) -> Truth<Self> {
        Typed::new(self.ask(Question::HasComponents(kind), objectref, objectref))
    }

    /// Whether `value` is not `null`, and is of the component type of an array.
    fn fits_component(&self, arrayref: Reference<Self>, value: Reference<Self>) -> Truth<Self> {
        Typed::new(self.ask(Question::CanHold, arrayref, value))
    }
}

/// The types that an instruction accepts for an operand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wanted {
    /// This one.
    Exactly(Type),
    /// A reference, whose object may be uninitialized.
    AnyReference,
    /// The same, or a `returnAddress`.
    ReferenceOrAddress,
    /// Any but `long` and `double`.
    Category1,
    /// Any.
    Anything,
}

impl Wanted {
    /// A value that a variable of `kind` can hold.
    pub fn of(kind: Kind) -> Wanted {
        Wanted::Exactly(kind.computational_type())
    }

    /// Whether a value of type `found` will do.
    #[inline]
    pub fn accepts(self, found: Type) -> bool {
        match self {
            Wanted::Exactly(wanted) => found == wanted,
            Wanted::AnyReference => matches!(found, Type::Reference | Type::Uninitialized),
            Wanted::ReferenceOrAddress => matches!(found, Type::Reference | Type::Uninitialized | Type::ReturnAddress),
            Wanted::Category1 => found.width() == 1,
            Wanted::Anything => found.width() > 0,
        }
    }
}

/// A variable that threads share.
///
/// JLS §17.4.1
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Variable<W> {
    /// A static field.
    Static(Field),
    /// A field of an object.
    Field(Typed<Ref, W>, Field),
    /// A component of an array of this kind. A `boolean` array counts as one of `byte`.
    Component(Typed<Ref, W>, Typed<i32, W>, Kind),
}

/// An object that an instruction asks for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Object<W> {
    /// A new instance of the class, with every field at its default value.
    Instance(ClassId),
    /// A new array of this component type and length, with every component at its default value.
    Array(ClassId, Typed<i32, W>),
    /// The same with the first of these lengths, and new arrays in it for the others.
    Arrays(ClassId, Vec<Typed<i32, W>>),
    /// The `Class` object of the class.
    Mirror(ClassId),
    /// The object that an entry of a run-time constant pool has been resolved to.
    Resolved(Global),
}

/// What an instruction invokes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Invocation<W> {
    /// This static method.
    Static(MethodId),
    /// This constructor. The invoker's copies of the receiver count as initialized from then on.
    Constructor(MethodId),
    /// The method that is selected for the class of this receiver.
    Selected(Selection, Typed<Ref, W>),
    /// A method that the class library has made for a call site, with the last argument that it asked for.
    Invoker(Callee),
    /// A signature polymorphic method that the machine carries out itself.
    Linker(Callee),
}

/// Something about an object that is fixed when it is created.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Question {
    /// Its class.
    Class,
    /// Its length, as an array.
    Length,
    /// Whether it is a value of this type.
    IsInstance(ClassId),
    /// Whether it has components of this kind. An object that is no array has `Void`.
    HasComponents(Kind),
    /// Whether the other object is of its component type.
    CanHold,
}

impl Question {
    /// The answer in a state, as bits.
    #[inline]
    pub fn answer(self, m: &Machine, object: Ref, other: Ref) -> u64 {
        let component = || m.class(m.heap.class_of(object)).component;
        match self {
            Question::Class => m.heap.class_of(object).0.into(),
            Question::Length => m.heap.length(object) as u64,
            Question::IsInstance(t) => m.is_instance(object, t).into(),
            Question::HasComponents(kind) => (m.heap.component_kind(object) == kind).into(),
            Question::CanHold => component().is_some_and(|component| m.is_instance(other, component)).into(),
        }
    }
}
