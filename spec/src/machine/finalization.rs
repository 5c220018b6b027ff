//! Which objects have a finalizer that has yet to run. A collection makes them finalizable, and the class library
//! invokes it.
//!
//! JLS §12.6

use super::*;
use crate::classfile::ClassFile;

/// The opcode of `return`.
const RETURN: u8 = 0xb1;

impl Machine {
    /// Whether the instances of `c`, which `file` declares, need finalizing. They do not if their `finalize` method
    /// just returns, as that of `Object` does.
    ///
    /// JLS §12.6
    pub(crate) fn needs_finalizing(&self, c: &Class, file: &ClassFile) -> bool {
        let own = file.method(b"finalize", b"()V");
        match own.filter(|method| !method.access_flags.is_static() && !method.access_flags.is_private()) {
            Some(method) => method.code.as_ref().is_none_or(|code| file.slice(code.code) != [RETURN]),
            None => c.superclass.is_some_and(|superclass| self.class(superclass).has_finalizer),
        }
    }

    /// An object on which the constructor of `Object` will not be invoked is never finalized.
    ///
    /// JLS §12.6.1
    pub fn abandon(&mut self, object: Ref) {
        self.heap.unfinalized.remove(&self.heap.identity(object));
    }

    /// An exception abandons each uninitialized object that the current frame loses: those that are only on its operand
    /// stack, and all others too if the frame `is_discarded`.
    ///
    /// JLS §12.6.1
    pub(crate) fn abandon_uninitialized(&mut self, is_discarded: bool) {
        let Activation::Method(frame) = self.thread.frames.top() else { return };
        let is_lost = |value: &&Value| is_discarded || !frame.locals.contains(value);
        let uninitialized = frame.stack.iter().chain(&frame.locals).filter(|it| matches!(it, Value::Uninitialized(_)));
        let lost = uninitialized.filter(is_lost).filter_map(|value| value.reference());
        for object in lost.chain(frame.uninitialized_this.filter(|_| is_discarded)).collect::<Vec<_>>() {
            self.abandon(object);
        }
    }
}
