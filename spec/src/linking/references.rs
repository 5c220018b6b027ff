//! How a rule obtains what its operand refers to. If the entry is unresolved, the rule gives way to resolution and is
//! tried again.
//!
//! JVMS §2.6.3, JVMS §5.4.3

use super::{outcome, resolve};
use crate::classfile::Constant;
use crate::machine::*;

impl State {
    #[inline(always)]
    fn link(&self, index: u16) -> Option<&Link> {
        self.link_at(self.thread.stack.frame.pool, index)
    }

    /// Stops to resolve entry `index`, to throw the error that it has failed with, or because it is not `wanted`.
    #[cold]
    #[inline(never)]
    fn unresolved(self, index: u16, wanted: &str, fits: fn(Constant) -> bool) -> Stopped {
        let d = self.current_class();
        match resolve(&self, d, index) {
            Err(abrupt) if fits(self.file(d).constant(index)) => self.stop(abrupt),
            _ => self.stuck_with(format!("the operand must be the index of {wanted}")),
        }
    }

    /// The class, interface or array class at `index` in the current run-time constant pool.
    ///
    /// JVMS §5.4.3.1
    #[inline(always)]
    pub(crate) fn resolve_class(self, index: u16) -> With<ClassId> {
        match self.link(index) {
            Some(&Link::Class(class)) => Ok((self, class)),
            _ => Err(self.unresolved(index, "a class", |entry| matches!(entry, Constant::Class(_)))),
        }
    }

    /// The field at `index` in the current run-time constant pool.
    ///
    /// JVMS §5.4.3.2, JVMS §2.6.3
    #[inline(always)]
    pub(crate) fn resolve_field(self, index: u16) -> With<Field> {
        match self.link(index) {
            Some(&Link::Field(field)) => Ok((self, field)),
            _ => Err(self.unresolved(index, "a field", |entry| matches!(entry, Constant::Fieldref(..)))),
        }
    }

    /// The method at `index` in the current run-time constant pool.
    ///
    /// JVMS §5.4.3.3, JVMS §5.4.3.4, JVMS §2.6.3
    #[inline(always)]
    pub(crate) fn resolve_method(self, index: u16) -> With<Callee> {
        let fits = |entry| matches!(entry, Constant::Methodref(..) | Constant::InterfaceMethodref(..));
        match self.link(index) {
            Some(&Link::Method(callee)) => Ok((self, callee)),
            _ => Err(self.unresolved(index, "a method", fits)),
        }
    }

    /// The loadable constant at `index` in the current run-time constant pool.
    ///
    /// JVMS §5.1
    #[inline(always)]
    pub(crate) fn resolve_constant(mut self, index: u16) -> With<Value> {
        use Constant::*;
        let link = self.link(index).copied().unwrap_or_default();
        let fits = |entry| matches!(entry, Class(_) | String(_) | MethodType(_) | MethodHandle(..) | Dynamic(..));
        match constant_value(&mut self, link) {
            Some(value) => Ok((self, value)),
            None => Err(self.unresolved(index, "a loadable constant", fits)),
        }
    }

    /// The call site of the `invokedynamic` instruction whose rule is running.
    ///
    /// JVMS §5.4.3.6
    pub(crate) fn resolve_call_site(self, index: u16) -> With<Callee> {
        let site = (self.thread.stack.frame.method, self.next_instruction() - 1);
        match self.method_area.call_sites.get(&site).copied().unwrap_or_default() {
            Link::Method(callee) => Ok((self, callee)),
            link => self.attempt(|m| outcome(m, link, Task::ResolveCallSite(site, index)).and(stuck("no call site"))),
        }
    }
}

/// The value of a resolved entry, if it is loadable.
///
/// JVMS §5.1
#[inline(always)]
pub(super) fn constant_value(m: &mut Machine, link: Link) -> Option<Value> {
    match link {
        Link::Int(value) => Some(value.into()),
        Link::Float(bits) => Some(f32::from_bits(bits).into()),
        Link::Long(value) => Some(value.into()),
        Link::Double(bits) => Some(f64::from_bits(bits).into()),
        Link::Object(global) => Some(m.global(global).into()),
        Link::Class(class) => Some(m.mirror(class).into()),
        Link::Unresolved | Link::Failed(_) | Link::Field(_) | Link::Method(_) => None,
    }
}
