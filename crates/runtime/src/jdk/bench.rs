//! A machine for tools that link classes and call methods one at a time, with no `main`.

use super::{Vm, natives::Call};
use crate::model::classfile::mutf8;
use crate::model::linking::load_type;
use crate::model::machine::*;
use crate::model::step::CAUGHT;
use std::collections::BTreeMap;

/// The steps that loading, linking or initializing a class may take.
pub const SETUP_STEPS: u64 = 50_000_000;

/// Why some work on a machine has no result.
#[derive(Clone, Debug, PartialEq)]
pub enum Halt {
    /// It has thrown the object that this variable holds.
    Threw(Global),
    /// The machine has ended, or the steps are spent. It is of no more use.
    Stopped,
}

/// A booted machine whose main thread waits at its oldest frame for work.
#[derive(Clone)]
pub struct Bench {
    /// The machine.
    pub vm: Vm,
    /// The loader of the classes that it was given.
    pub loader: LoaderId,
}

impl Bench {
    /// Gives a machine that has just booted some classes, by internal name.
    pub fn new(mut vm: Vm, classes: BTreeMap<String, Vec<u8>>) -> Bench {
        vm.set_classes("", classes);
        let loader = vm.answer(|c| {
            let object = c.get(c.thread.object, "contextClassLoader");
            let loader = c.loader_of(object);
            c.method_area.loaders.update(loader.0, |loader| loader.built_in = true);
            Ok(loader)
        });
        Bench { vm, loader: loader.unwrap_or_default() }
    }

    /// Tries `work` until all that it asks for first has been done.
    pub fn perform<T>(&mut self, work: impl Fn(&mut Call) -> Attempt<T>) -> Result<T, Halt> {
        let end = self.vm.steps + SETUP_STEPS;
        for _ in 0..10_000 {
            match self.vm.answer(&work) {
                Some(result) => return Ok(result),
                None => _ = self.finish(end)?,
            }
        }
        Err(Halt::Stopped)
    }

    /// Makes a frame for `method`.
    pub fn begin(&mut self, method: MethodId, arguments: Vec<Value>) {
        self.vm.answer(|_| Attempt::<()>::from(Abrupt::Call(method, arguments)));
    }

    /// Whether the main thread is back at its oldest frame.
    pub fn is_idle(m: &Machine) -> bool {
        m.thread.id == ThreadId::MAIN && m.thread.frames.depth() == 0 && m.thread.pending_exception.is_none()
    }

    /// Runs what has begun, until step `end` at most. Gives the variable that holds its result.
    pub fn finish(&mut self, end: u64) -> Result<Global, Halt> {
        self.vm.run_watching(end, Some(&|m, _| Bench::is_idle(m)));
        if !Bench::is_idle(&self.vm) || self.vm.ending.is_some() {
            return Err(Halt::Stopped);
        }
        let (result, threw) = (self.vm.thread.frames.top().operand_values().next_back(), self.vm.stage() >= CAUGHT);
        let result = result.map_or(Global::NULL, |result| self.hold(result));
        self.vm.with_call(|c| c.clear_kept());
        self.vm.restart();
        if threw { Err(Halt::Threw(result)) } else { Ok(result) }
    }

    /// Keeps a value where a collection finds it.
    pub fn hold(&mut self, value: Value) -> Global {
        self.vm.with_call(|c| c.new_global(value))
    }

    /// The value that a variable holds now.
    pub fn value(&self, global: Global) -> Value {
        self.vm.method_area.global(global)
    }

    /// Loads the type that a descriptor stands for.
    pub fn load(&mut self, descriptor: &str) -> Result<ClassId, Halt> {
        let (loader, descriptor) = (self.loader, mutf8::from_str(descriptor));
        self.perform(|c| load_type(c, loader, &descriptor))
    }
}
