//! The errors of linking that a run has raised, with their reasons, which the error's object does not keep.

use super::Vm;
use super::natives::{Call, backtrace};
use super::stack::Site;
use crate::model::classfile::mutf8;
use crate::model::machine::*;
use std::sync::Arc;

/// How many errors are remembered, and how many refused classes.
const MOST_ERRORS: usize = 64;
const MOST_CLASSES: usize = 10_000;

/// An error that the machine has raised.
#[derive(Debug)]
pub struct Failure {
    /// The error. Its reason names classes of the run, and its cause is not to be used.
    pub exception: Exception,
    /// Where the class that was being defined comes from.
    pub origin: Option<String>,
}

/// What a run has had to refuse. It is no part of the state.
#[derive(Clone, Debug, Default)]
pub struct Failures {
    /// The last errors, the newest first.
    recent: im::Vector<Arc<Failure>>,
    /// The one that has ended the main thread, or has caused what did.
    fatal: Option<Arc<Failure>>,
    /// The class files that could not be defined or verified.
    pub refused: im::Vector<Arc<[u8]>>,
}

impl Failure {
    /// An exception that the current thread has just raised.
    pub fn new(m: &Machine, exception: Exception) -> Failure {
        // The constructor of the error may be running.
        let is_making = matches!(m.thread.frames.tasks().next_back(), Some(Task::Construct(_)));
        let mut frames = m.thread.frames.iter().skip_while(|frame| is_making && frame.task().is_none());
        let definition = frames.find(|frame| frame.task().is_none());
        let mut arguments =
            definition.into_iter().filter(|frame| matches!(frame, Activation::Native(_))).flat_map(Activation::locals);
        let origin = arguments.find_map(|value| {
            location(m, value.reference().filter(|&it| m.is_a(it, "java/security/ProtectionDomain"))?)
        });
        Failure { exception, origin }
    }
}

impl Failures {
    pub(super) fn refuse(&mut self, bytes: &[u8]) {
        if self.refused.len() < MOST_CLASSES && !self.refused.iter().any(|known| **known == *bytes) {
            self.refused.push_back(bytes.into());
        }
    }

    /// The failure behind a `Throwable`: the last that had the class and message of it, or of one of its causes.
    pub fn behind(&self, m: &Machine, thrown: Ref) -> Option<&Arc<Failure>> {
        let chain = std::iter::successors(Some(thrown), |&it| Some(m.part::<Ref>(it, Part::Cause)));
        chain.take(MOST_ERRORS).take_while(|it| !it.is_null()).find_map(|error| {
            let (class, message) =
                (mutf8::to_string(&m.class(m.heap.class_of(error)).name), m.part::<Ref>(error, Part::Message));
            let argument = if message.is_null() { Argument::None } else { Argument::Message(m.string(message)) };
            self.recent.iter().find(|it| it.exception.class == class && it.exception.argument == argument)
        })
    }
}

/// Notes why `error` is being made, if the machine has raised it and it is an error of linking.
pub(super) fn note(c: &mut Call, error: Ref) {
    let mut tasks = c.m.thread.frames.tasks().rev();
    let Some(Task::Construct(exception)) = tasks.next().filter(|_| c.m.is_a(error, "java/lang/LinkageError")) else {
        return;
    };
    let failures = &mut c.platform.failures.0;
    match (exception.reason.0.as_deref(), tasks.next()) {
        (None | Some(Reason::FailedBefore { .. } | Reason::Erroneous(_) | Reason::InitializerFailed(_)), _) => return,
        (Some(Reason::Unverifiable { class, .. }), _) => failures.refuse(c.m.file(*class).bytes()),
        (_, Some(Task::Derive(derivation))) => failures.refuse(derivation.file.bytes()),
        _ => {}
    }
    failures.recent.push_front(Arc::new(Failure::new(c.m, Exception::clone(exception))));
    failures.recent.truncate(MOST_ERRORS.min(failures.recent.len()));
}

/// Notes what has ended the main thread.
pub(super) fn note_uncaught(c: &mut Call, thrown: Ref) {
    c.platform.failures.0.fatal = c.platform.failures.0.behind(c.m, thrown).cloned();
}

/// The path of the folder or jar that a `ProtectionDomain` names.
fn location(m: &Machine, domain: Ref) -> Option<String> {
    let path: Ref = m.get(m.get(m.get(domain, "codesource"), "location"), "path");
    (!path.is_null()).then(|| percent_encoding::percent_decode_str(&m.string(path)).decode_utf8_lossy().into())
}

/// The methods that `thrown` has left so far in the current thread, the last that it left first.
pub fn methods_left(m: &Machine, thrown: Ref) -> impl Iterator<Item = MethodId> {
    let depth = super::natives::trace_of(m, super::stack::sites(m, &m.thread)).len();
    backtrace(m, m.get(thrown, "backtrace")).into_iter().rev().skip(depth).map(|site: Site| site.method)
}

impl<H> Vm<H> {
    /// What this run has had to refuse.
    pub fn failures(&self) -> &Failures {
        &self.platform.failures.0
    }

    /// The error of linking that has ended the run, or has kept the launcher from starting it.
    pub fn fatal_failure(&self) -> Option<&Failure> {
        let failure = match self.ending.as_deref()? {
            Ending::Uncaught { .. } => self.failures().fatal.as_ref(),
            Ending::Exit(1) if self.platform.main_class.is_none() => self.failures().recent.front(),
            _ => None,
        };
        failure.map(|failure| &**failure)
    }

    /// The folder or jar that `class` comes from, or `jrt:/` and its module.
    pub fn origin_of(&self, class: ClassId) -> Option<String> {
        let kept = self.platform.class_attributes.get(&(class, "protectionDomain".into())).map(|&it| self.global(it));
        let domain = kept.unwrap_or_else(|| self.get(self.global(self.class_state(class).mirror), "protectionDomain"));
        let module = self.module(self.class(class).module).name.as_deref().map(mutf8::to_string);
        let in_jdk = module.filter(|module| self.jdk.image.resource(module, "module-info.class").is_some());
        in_jdk.map(|module| format!("jrt:/{module}")).or_else(|| location(self, domain))
    }
}
