//! Standard input that is given a line at a time, while the program is stopped.

use super::Stepper;
use crate::jdk::Vm;
use crate::model::machine::*;

/// The native method by which `System.in` reads.
pub(super) fn find_reader(m: &Machine) -> Option<MethodId> {
    Some(m.class(m.boot_class("java/io/FileInputStream")?).methods_named(b"readBytes").next()?.0)
}

/// Whether the next step would read input that is yet to be given.
pub(super) fn awaits_input(vm: &Vm) -> bool {
    let view = vm.thread.frames.top();
    let is_standard_input = |stream| vm.get::<i32>(vm.get(stream, "fd"), "fd") == 0;
    vm.host.lacks_input() && find_reader(vm) == Some(view.method()) && view.local(0).is_some_and(is_standard_input)
}

impl Stepper {
    /// Whether no step can follow until the host is [given input](crate::host::SealedHost::give_input).
    pub fn awaits_input(&self) -> bool {
        awaits_input(self.vm())
    }
}
