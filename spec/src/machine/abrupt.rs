//! The ways in which a rule can stop short of its effect, and the ways in which a run can end.

use super::storage::Cache;
use super::{LoaderId, Machine, MethodId, Name, Reason, Ref, Task, Value};
use serde::{Deserialize, Serialize};
use std::panic::Location;

/// The result of a procedure that may stop short.
pub type Attempt<T> = Result<T, Box<Abrupt>>;

/// Why a rule stopped short. Unless noted, its frame is put back as it was before the step.
#[derive(Clone, Debug, PartialEq)]
pub enum Abrupt {
    /// An exception is to be made and thrown.
    Raise(Exception),
    /// An exception that exists is to be thrown.
    Throw(Ref),
    /// Something must be loaded, resolved or initialized first. Then the rule is tried again.
    Perform(Task),
    /// Garbage must be collected to allocate so many bytes. Then the rule is tried again.
    Collect(u64),
    /// A frame without code invokes a method. It goes on at its next stage, with the result on its operand stack.
    Call(MethodId, Vec<Value>),
    /// The procedure has had its effect, but its thread must wait.
    Suspend,
    /// The machine needs an answer from outside.
    Ask(Request),
    /// No step is possible any more.
    End(Ending),
}

impl<T> From<Abrupt> for Attempt<T> {
    fn from(abrupt: Abrupt) -> Attempt<T> {
        Err(Box::new(abrupt))
    }
}

/// What the machine cannot work out alone. The answer is an input to the next step.
#[derive(Clone, Debug, PartialEq)]
pub enum Request {
    /// The class file that the bootstrap class loader, or another that is built in, finds under a name (§5.3.1).
    ClassFile(LoaderId, Name),
    /// What the native method of the current frame does (§5.6).
    Native,
    /// What the current thread, which is at its oldest frame, does next (§5.2, §5.7).
    Work,
    /// The method of the class library that does a part of dynamic linking, to be invoked on these arguments.
    Library(Upcall, Vec<Value>),
    /// Which thread runs now, and what time it is.
    Schedule,
}

/// The parts of dynamic linking that make objects of `java.lang.invoke`, each with its arguments.
///
/// JVMS §2.12
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Upcall {
    /// Return type, array of parameter types: gives a `MethodType`.
    MethodType,
    /// Current class, reference kind, named class, member's name, member's type: gives a `MethodHandle`.
    MethodHandle,
    /// Current class, bootstrap method, name, type, static arguments: gives the constant, boxed.
    Constant,
    /// Current class, bootstrap method, name, type, static arguments, an array for the appendix: gives an invoker.
    CallSite,
    /// Current class, reference kind, declaring class, name, type, an array for the appendix: gives an invoker.
    PolymorphicCall,
}

/// How a run ends.
///
/// JVMS §5.7
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ending {
    /// The machine terminated with this status.
    Exit(i32),
    /// The machine terminated after the main thread had ended with an exception of this class and message.
    Uncaught { class: String, message: Option<String> },
    /// Threads remain, and none can ever run.
    Deadlock,
    /// The code broke this condition of the rule for its next step. Verified code never does.
    Stuck(String),
    /// The program needs this, which the model does not provide.
    Unsupported(String),
}

/// The exceptions that the machine itself raises, all in `java.lang`.
///
/// JVMS §2.10, JVMS §6.3
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    AbstractMethodError,
    ArithmeticException,
    ArrayIndexOutOfBoundsException,
    ArrayStoreException,
    ClassCastException,
    ClassCircularityError,
    ClassFormatError,
    ClassNotFoundException,
    CloneNotSupportedException,
    ExceptionInInitializerError,
    IllegalAccessError,
    IllegalArgumentException,
    IllegalMonitorStateException,
    IncompatibleClassChangeError,
    IndexOutOfBoundsException,
    InstantiationError,
    InstantiationException,
    InternalError,
    InterruptedException,
    LinkageError,
    NegativeArraySizeException,
    NoClassDefFoundError,
    NoSuchFieldError,
    NoSuchMethodError,
    NullPointerException,
    OutOfMemoryError,
    StackOverflowError,
    UnsatisfiedLinkError,
    UnsupportedClassVersionError,
    VerifyError,
}

impl From<Fault> for String {
    fn from(fault: Fault) -> String {
        format!("java/lang/{fault:?}")
    }
}

/// An exception that is yet to be made: its class, and the arguments of its constructor.
///
/// JVMS §2.10
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Exception {
    /// The name of the class, in internal form. The bootstrap class loader loads it.
    pub class: String,
    /// What the constructor is given. If that is nothing and there is a cause, it is given the cause.
    pub argument: Argument,
    /// What caused it.
    pub cause: Option<Cause>,
    /// Why the machine raised it. An exception of a native method has no reason.
    pub reason: Cache<Option<Box<Reason>>>,
    /// The line of the model that raised it.
    pub raised_at: Cache<Option<&'static Location<'static>>>,
}

/// The argument of an exception's constructor.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Argument {
    None,
    Message(String),
    Number(i32),
}

/// The cause of an exception that is yet to be made.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Cause {
    Existing(Ref),
    New(Box<Exception>),
}

impl Exception {
    /// An exception of `class`, with no message.
    #[track_caller]
    pub fn new(class: impl Into<String>) -> Exception {
        let raised_at = Cache(Some(Location::caller()));
        Exception { class: class.into(), argument: Argument::None, cause: None, reason: Cache(None), raised_at }
    }

    /// The same exception with a message.
    pub fn saying(self, message: impl Into<String>) -> Exception {
        Exception { argument: Argument::Message(message.into()), ..self }
    }

    /// The same exception with a cause.
    pub fn because(self, cause: Cause) -> Exception {
        Exception { cause: Some(cause), ..self }
    }

    /// Stops the rule with this exception.
    pub fn raise<T>(self) -> Attempt<T> {
        Abrupt::Raise(self).into()
    }

    pub(super) fn forward(&mut self, forward: &mut impl FnMut(Ref) -> Ref) {
        match &mut self.cause {
            Some(Cause::Existing(cause)) => *cause = forward(*cause),
            Some(Cause::New(cause)) => cause.forward(forward),
            None => {}
        }
    }
}

impl Machine {
    /// An exception of `class` for `reason`. The class library puts the reason into words, if it has any.
    #[track_caller]
    pub fn exception(&self, class: impl Into<String>, reason: Reason) -> Exception {
        let argument = self.library().word(self, &reason).map_or(Argument::None, Argument::Message);
        Exception { argument, reason: Cache(Some(Box::new(reason))), ..Exception::new(class) }
    }

    /// Stops the rule with a new exception of `class`.
    ///
    /// JVMS §2.10
    #[track_caller]
    pub fn raise<T>(&self, class: Fault, reason: Reason) -> Attempt<T> {
        self.exception(class, reason).raise()
    }
}

/// Stops a native method with a new exception of `class`.
#[track_caller]
pub fn raise<T>(class: impl Into<String>, message: impl Into<String>) -> Attempt<T> {
    Exception::new(class).saying(message).raise()
}

/// Stops the machine, because the code has broken a condition that verification guarantees.
pub fn stuck<T>(condition: impl Into<String>) -> Attempt<T> {
    Abrupt::End(Ending::Stuck(condition.into())).into()
}

/// Stops the machine, because the program needs something that the model does not provide.
pub fn unsupported<T>(what: impl Into<String>) -> Attempt<T> {
    Abrupt::End(Ending::Unsupported(what.into())).into()
}
