//! A machine that notes what a rule asks of it.

use crate::{Form, Term, Terms};
use jvmspec_model::classfile::Target;
use jvmspec_model::instructions::*;
use jvmspec_model::linking::{Current, Selection};
use jvmspec_model::machine::primitives::Sort;
use jvmspec_model::machine::words::Word;
use jvmspec_model::machine::*;

/// One thing that a rule asks for. Each happens only if no exception has been raised before it.
#[derive(Clone, Debug, PartialEq)]
pub enum Event<'a> {
    /// The machine is stuck unless the condition holds.
    Require { condition: Term<'a>, what: &'static str },
    /// An exception is raised if the condition holds.
    Raise { condition: Term<'a>, class: Fault, why: Check<Term<'a>> },
    /// If the condition holds, the rule needs something that has not been resolved, or has failed to be.
    Unresolved(Term<'a>),
    /// The class is initialized, unless it has been or the current thread is at it.
    Initialize(ClassId),
    /// A local variable is set.
    SetLocal(u16, Operand<Term<'a>>),
    /// A variable is read. The operand is a new unknown.
    Read(Variable<Term<'a>>, Operand<Term<'a>>),
    /// A variable is written.
    Write(Variable<Term<'a>>, Operand<Term<'a>>),
    /// An object is obtained. The term is a new unknown.
    Obtain(Object<Term<'a>>, Term<'a>),
    /// The monitor of an object is entered.
    EnterMonitor(Term<'a>),
    /// The monitor of an object is exited.
    ExitMonitor(Term<'a>),
    /// Execution goes on at the target if the condition holds.
    Jump(Term<'a>, Target),
    /// Execution goes on at the target for the key, or else at the default.
    Switch { key: Term<'a>, cases: Vec<(i32, Target)>, default: Target },
    /// Execution goes on at a return address.
    JumpToAddress(Term<'a>),
    /// An object is thrown.
    Throw(Term<'a>),
    /// A method is invoked. Its arguments are still on the stack: see [`Reading::resume`].
    Invoke(Invocation<Term<'a>>),
    /// The current method completes with this result.
    Complete(Option<Operand<Term<'a>>>),
}

/// A frame of terms, and what the rules that were applied to it have asked for. A rule stops short if an operand has
/// the wrong type, or if it must link first.
#[derive(Clone)]
pub struct Reading<'a> {
    /// Where its terms live.
    pub terms: &'a Terms,
    /// The instruction that is read, in its method and machine. Without one, no rule can link.
    pub current: Option<Current<'a>>,
    /// The operand stack, laid out as in a [`Frame`].
    pub stack: Vec<Operand<Term<'a>>>,
    /// What the local variables hold. One that is not listed is taken to hold what the rule wants: the unknown whose
    /// number is its index. A rule does not change this list, but asks for [`Event::SetLocal`].
    pub locals: Vec<Operand<Term<'a>>>,
    /// As in a [`Frame`].
    pub uninitialized_this: Option<Term<'a>>,
    /// What has been asked for, in order.
    pub events: Vec<Event<'a>>,
    /// The number of the next new unknown.
    pub next_variable: u32,
}

impl<'a> Reading<'a> {
    /// An empty frame.
    pub fn new(terms: &'a Terms, current: Option<Current<'a>>) -> Reading<'a> {
        let (stack, locals, events) = Default::default();
        Reading { terms, current, stack, locals, uninitialized_this: None, events, next_variable: 0 }
    }

    /// A new unknown of this type.
    pub fn unknown(&mut self, of: Type) -> Operand<Term<'a>> {
        self.next_variable += 1;
        Operand { of, word: self.terms.variable(of.sort(), self.next_variable - 1) }
    }

    /// Pushes a new unknown of this type.
    pub fn push_unknown(&mut self, of: Type) {
        let value = self.unknown(of);
        self.put(value);
    }

    /// Pushes `value`, unless it is the result of a `void` method.
    pub fn put(&mut self, value: Operand<Term<'a>>) {
        let second = Operand { of: Type::None, word: Term::constant(Sort::Name, 0) };
        self.stack.extend([value, second].into_iter().take(value.of.width()));
    }

    /// How many entries of the stack are the arguments of `invocation`, and the kind of its result.
    pub fn shape(m: &Machine, invocation: &Invocation<Term>) -> (usize, Kind) {
        let of = |method: MethodId| (m.method(method).arguments.into(), m.method(method).returns);
        match *invocation {
            Invocation::Static(method) | Invocation::Constructor(method) => of(method),
            Invocation::Selected(Selection::Virtual(it) | Selection::Interface(it) | Selection::Special(it, _), _) => {
                of(it)
            }
            Invocation::Invoker(Callee { method, appendix, .. }) => {
                (of(method).0 - usize::from(appendix != Global::NULL), of(method).1)
            }
            Invocation::Linker(callee) => (callee.arguments.into(), callee.returns),
        }
    }

    /// Leaves the frame as it is while `invocation` runs: without the arguments, and with the receiver of a
    /// constructor initialized. The caller then [puts](Self::put) the result.
    pub fn resume(&mut self, m: &Machine, invocation: &Invocation<Term>) {
        let first = self.stack.len() - Reading::shape(m, invocation).0;
        if let Invocation::Constructor(_) = invocation {
            let receiver = self.stack[first];
            let copies = self.stack.iter_mut().chain(&mut self.locals).filter(|copy| **copy == receiver);
            copies.for_each(|copy| copy.of = Type::Reference);
            self.uninitialized_this.take_if(|this| *this == receiver.word);
        }
        self.stack.truncate(first);
    }

    fn note(&mut self, event: Event<'a>) -> Step<&mut Self> {
        self.events.push(event);
        Ok(self)
    }

    /// The value that ends under `depth` other entries.
    fn operand(&self, depth: usize, wanted: Wanted) -> Attempt<Operand<Term<'a>>> {
        match self.stack.get(..self.stack.len().wrapping_sub(depth)) {
            Some(&[.., value, Operand { of: Type::None, .. }] | &[.., value]) if wanted.accepts(value.of) => Ok(value),
            _ => stuck(format!("the operand must be {wanted:?}")),
        }
    }
}

impl<'a> Jvm for &mut Reading<'a> {
    type Word = Term<'a>;

    fn peek(self, depth: usize, wanted: Wanted) -> With<Self, Any<Self>> {
        self.operand(depth, wanted).map(|value| (self, value))
    }

    fn pop(self, wanted: Wanted) -> With<Self, Any<Self>> {
        let value = self.operand(0, wanted)?;
        self.stack.truncate(self.stack.len() - value.of.width());
        Ok((self, value))
    }

    fn push(self, value: impl Into<Any<Self>>) -> Step<Self> {
        self.put(value.into());
        let fits = self.current.is_none_or(|current| self.stack.len() <= current.method().max_stack.into());
        self.require(fits, "the operand stack must not grow beyond max_stack")
    }

    fn local(self, index: u16, wanted: Wanted) -> With<Self, Any<Self>> {
        let of = if let Wanted::Exactly(of) = wanted { of } else { Type::Reference };
        let assumed = || Operand { of, word: self.terms.variable(of.sort(), index.into()) };
        let value = self.locals.get(usize::from(index)).copied().unwrap_or_else(assumed);
        Ok((self.require(wanted.accepts(value.of), "the local variable must hold a value of the right type")?, value))
    }

    fn set_local(self, index: u16, value: impl Into<Any<Self>>) -> Step<Self> {
        let value = value.into();
        let end = usize::from(index) + value.of.width();
        let fits = self.current.is_none_or(|current| end <= current.method().max_locals.into());
        self.require(fits, "the local variable must lie within max_locals")?.note(Event::SetLocal(index, value))
    }

    fn raise_if(self, condition: Truth<Self>, class: Fault, why: Check<Term<'a>>) -> Step<Self> {
        if condition.0.bits() == Some(0) {
            Ok(self)
        } else {
            self.note(Event::Raise { condition: condition.0, class, why })
        }
    }

    fn require(self, condition: impl Into<Truth<Self>>, what: &'static str) -> Step<Self> {
        let condition = condition.into().0;
        match condition.bits() {
            Some(0) => stuck(what),
            Some(_) => Ok(self),
            None => self.note(Event::Require { condition, what }),
        }
    }

    fn require_instance(self, objectref: Reference<Self>, class: ClassId) -> Step<Self> {
        let condition = self.is_instance(objectref, class);
        self.require(condition, "objectref must be an instance of the class")
    }

    fn link_if<T: Default>(self, needed: Truth<Self>, half: impl FnOnce(Current) -> Attempt<T>) -> With<Self, T> {
        match (needed.0.bits(), self.current.map_or_else(|| unsupported("linking without a machine"), half)) {
            (Some(0), _) => Ok((self, T::default())),
            (_, Ok(linked)) => Ok((self, linked)),
            (Some(_), Err(abrupt)) => Err(abrupt),
            (None, Err(_)) => Ok((self.note(Event::Unresolved(needed.0))?, T::default())),
        }
    }

    fn initialize(self, class: ClassId) -> Step<Self> {
        self.note(Event::Initialize(class))
    }

    fn ask(&self, question: Question, objectref: Reference<Self>, other: Reference<Self>) -> Term<'a> {
        self.terms.make(Form::Answer(question, objectref.0, other.0))
    }

    fn read(self, variable: Variable<Term<'a>>) -> With<Self, Any<Self>> {
        let (Variable::Static(Field { kind, .. })
        | Variable::Field(_, Field { kind, .. })
        | Variable::Component(_, _, kind)) = variable;
        let value = self.unknown(kind.computational_type());
        Ok((self.note(Event::Read(variable, value))?, value))
    }

    fn write(self, variable: Variable<Term<'a>>, value: Any<Self>) -> Step<Self> {
        self.note(Event::Write(variable, value))
    }

    fn obtain(self, object: Object<Term<'a>>) -> With<Self, Reference<Self>> {
        let objectref = self.unknown(Type::Reference).reference();
        Ok((self.note(Event::Obtain(object, objectref.0))?, objectref))
    }

    fn enter_monitor(self, objectref: Reference<Self>) -> Step<Self> {
        self.note(Event::EnterMonitor(objectref.0))
    }

    fn exit_monitor(self, objectref: Reference<Self>) -> Step<Self> {
        self.note(Event::ExitMonitor(objectref.0))
    }

    fn jump_if(self, condition: Truth<Self>, target: Target) -> Step<Self> {
        self.note(Event::Jump(condition.0, target))
    }

    fn switch(
        self,
        key: Int<Self>,
        count: usize,
        case: impl Fn(usize) -> (i32, Target),
        default: Target,
    ) -> Step<Self> {
        self.note(Event::Switch { key: key.0, cases: (0..count).map(case).collect(), default })
    }

    fn return_address(&self) -> Any<Self> {
        let next = self.current.map_or(0, |current| current.pc + 1);
        Operand { of: Type::ReturnAddress, word: Term::constant(Sort::Name, next.into()) }
    }

    fn jump_to_address(self, address: Any<Self>) -> Step<Self> {
        self.note(Event::JumpToAddress(address.word))
    }

    fn throw(self, objectref: Reference<Self>) -> Step<Self> {
        self.note(Event::Throw(objectref.0))
    }

    fn invoke(self, invocation: Invocation<Term<'a>>) -> Step<Self> {
        self.note(Event::Invoke(invocation))
    }

    fn complete(self, result: Option<Any<Self>>) -> Step<Self> {
        self.note(Event::Complete(result))
    }

    fn uninitialized_this(&self) -> Option<Reference<Self>> {
        self.uninitialized_this.map(Typed::new)
    }
}
