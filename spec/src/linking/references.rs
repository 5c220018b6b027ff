//! How a rule obtains what its operand refers to. If the entry is unresolved, the rule gives way to resolution and is
//! tried again.
//!
//! JVMS §2.6.3, JVMS §5.4.3

use super::{outcome, resolve};
use crate::classfile::Constant;
use crate::machine::*;

/// An instruction in its method: all that the half of a rule that links may know. It dereferences to the machine.
#[derive(Clone, Copy)]
pub struct Current<'a> {
    /// The machine.
    pub m: &'a Machine,
    /// The current method.
    pub method: MethodId,
    /// The place of the instruction.
    pub pc: u32,
}

impl std::ops::Deref for Current<'_> {
    type Target = Machine;

    fn deref(&self) -> &Machine {
        self.m
    }
}

impl Current<'_> {
    /// What is known of the current method.
    #[inline]
    pub fn method(&self) -> &Method {
        self.m.method(self.method)
    }

    /// The current class.
    pub fn own_class(&self) -> &Class {
        self.class(self.method().class)
    }

    #[inline]
    fn link(&self, index: u16) -> Link {
        self.link_of(self.method().class, index)
    }

    /// Stops to resolve entry `index`, to throw the error that it has failed with, or because it is not `wanted`.
    fn unresolved<T>(&self, index: u16, wanted: &str, fits: fn(Constant) -> bool) -> Attempt<T> {
        let d = self.method().class;
        match resolve(self, d, index) {
            Err(abrupt) if fits(self.file(d).constant(index)) => Err(abrupt),
            _ => stuck(format!("the operand must be the index of {wanted}")),
        }
    }

    /// The class, interface or array class at `index` in the current run-time constant pool.
    ///
    /// JVMS §5.4.3.1
    #[inline]
    pub fn resolve_class(&self, index: u16) -> Attempt<ClassId> {
        match self.link(index) {
            Link::Class(class) => Ok(class),
            _ => self.unresolved(index, "a class", |entry| matches!(entry, Constant::Class(_))),
        }
    }

    /// The field at `index` in the current run-time constant pool.
    ///
    /// JVMS §5.4.3.2, JVMS §2.6.3
    #[inline]
    pub fn resolve_field(&self, index: u16) -> Attempt<Field> {
        match self.link(index) {
            Link::Field(field) => Ok(field),
            _ => self.unresolved(index, "a field", |entry| matches!(entry, Constant::Fieldref(..))),
        }
    }

    /// The method at `index` in the current run-time constant pool.
    ///
    /// JVMS §5.4.3.3, JVMS §5.4.3.4, JVMS §2.6.3
    #[inline]
    pub fn resolve_method(&self, index: u16) -> Attempt<Callee> {
        let fits = |entry| matches!(entry, Constant::Methodref(..) | Constant::InterfaceMethodref(..));
        match self.link(index) {
            Link::Method(callee) => Ok(callee),
            _ => self.unresolved(index, "a method", fits),
        }
    }

    /// The loadable constant at `index` in the current run-time constant pool.
    ///
    /// JVMS §5.1
    pub fn resolve_constant(&self, index: u16) -> Attempt<Link> {
        use Constant::*;
        let fits = |entry| matches!(entry, Class(_) | String(_) | MethodType(_) | MethodHandle(..) | Dynamic(..));
        match self.link(index) {
            Link::Unresolved | Link::Failed(_) => self.unresolved(index, "a loadable constant", fits),
            resolved => Ok(resolved),
        }
    }

    /// The call site of the instruction, which is an `invokedynamic`.
    ///
    /// JVMS §5.4.3.6
    pub fn resolve_call_site(&self, index: u16) -> Attempt<Callee> {
        let site = (self.method, self.pc);
        match self.method_area.call_sites.get(&site).copied().unwrap_or_default() {
            Link::Method(callee) => Ok(callee),
            link => outcome(self, link, Task::ResolveCallSite(site, index)).and(stuck("no call site")),
        }
    }
}

/// The value of a resolved entry, if it is loadable.
///
/// JVMS §5.1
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
