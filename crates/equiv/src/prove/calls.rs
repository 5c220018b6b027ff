//! Invocations: those that are looked into, and those that both versions must make.

use super::path::*;
use super::side::Side;
use super::{Failure, Proving};
use crate::graph::Id;
use crate::version::text;
use jvmspec_model::classfile::{Constant, descriptor};
use jvmspec_model::instructions::Invocation;
use jvmspec_model::linking::{Selection, select_special};
use jvmspec_model::machine::{ClassId, MethodId, Type};
use jvmspec_terms::Term;

/// How many callees within each other are looked into.
const DEEPEST: usize = 6;

/// The methods of the JDK that are always looked into.
const PLAIN: [&str; 7] = [
    "Object.<init>()V",
    "Math.abs(I)I",
    "Math.abs(J)J",
    "Math.min(II)I",
    "Math.min(JJ)J",
    "Math.max(II)I",
    "Math.max(JJ)J",
];

/// The values that some slots hold.
pub fn values(slots: &[Slot]) -> Vec<Id> {
    slots.iter().filter(|slot| slot.of != Type::None).map(|slot| slot.word).collect()
}

impl Side<'_> {
    pub fn invoke(&mut self, mut path: Path, invocation: Invocation<Term>) -> Proving {
        let m = self.version.m();
        let (method, is_selected) = match invocation {
            Invocation::Static(method) | Invocation::Constructor(method) => (method, false),
            Invocation::Selected(Selection::Virtual(it) | Selection::Interface(it), _) => {
                (it, !m.method(it).flags.is_private())
            }
            Invocation::Selected(Selection::Special(it, start), _) if let Ok(it) = select_special(m, start, it) => {
                (it, false)
            }
            _ => return Err(Failure::Unsupported("it invokes a signature polymorphic or missing method".into())),
        };
        let (callee, name) = (*m.method(method), self.version.method_name(m, method));
        let first = path.top().stack.len() - usize::from(callee.arguments);
        let Some(mut path) = self.invoke_in_library(path, &name, first)? else { return Ok(()) };
        let arguments = self.take_arguments(&mut path, first)?;
        if let Invocation::Constructor(_) = invocation {
            let Frame { locals, stack, .. } = path.top();
            locals
                .iter_mut()
                .chain(stack)
                .filter(|copy| **copy == arguments[0])
                .for_each(|copy| copy.of = Type::Reference);
        }
        let m = self.version.m();
        let is_fixed = !is_selected || callee.flags.is_final() || m.class(callee.class).flags.is_final();
        if is_fixed && self.looks_into(&path, method, &name) {
            let class = callee.class;
            self.version.link(class).map_err(|error| Failure::Unsupported(format!("it does not link: {error}")))?;
            path.frames.push(Frame::new(self.version.m(), method, arguments));
            return self.go_on(path);
        }
        if self.is_hidden(&path, method) {
            if self.callees.unequal.contains(&name) || !self.callees.paired.contains(&name) {
                return Err(Failure::Open(format!("it calls {name}, which is not shown to be equal"), None));
            }
            self.notes.assumed.insert(name.clone());
        }
        // Which method is selected for one that all can override depends on its name and descriptor alone.
        let is_interface =
            matches!(invocation, Invocation::Selected(Selection::Interface(_), _)) && callee.class != ClassId::OBJECT;
        let what = match name.split_once('.') {
            Some((_, member)) if is_selected && (callee.flags.is_public() || callee.flags.is_protected()) => {
                format!("call {member}\0{is_interface}")
            }
            _ => format!("call {name}\0{is_selected}"),
        };
        let action = Action::new(what, values(&arguments), &text(descriptor::return_type(m.signature(method).1)));
        self.stops.push((path, Stop::Action(action)));
        Ok(())
    }

    /// Pops all from `first` on.
    fn take_arguments(&mut self, path: &mut Path, first: usize) -> Proving<Vec<Slot>> {
        let arguments = path.top().stack.split_off(first);
        arguments.iter().try_for_each(|slot| self.is_no_builder(slot.word)).map(|()| arguments)
    }

    /// Whether a call of `method` is the caller's own affair, so that the caller is equal only if the callee is.
    fn is_hidden(&self, path: &Path, method: MethodId) -> bool {
        let (m, callee) = (self.version.m(), self.version.m().method(method));
        let is_own = callee.class == m.method(path.frames[0].method).class;
        self.version.has(m, callee.class) && (callee.flags.is_private() || callee.flags.is_static() && is_own)
    }

    fn looks_into(&self, path: &Path, method: MethodId, name: &str) -> bool {
        let (m, callee) = (self.version.m(), self.version.m().method(method));
        let is_wanted = self.strategy.is_deep
            || !self.callees.paired.contains(name)
            || self.callees.unequal.contains(name) && self.is_hidden(path, method);
        let is_possible = callee.has_code
            && !callee.is_synchronized()
            && path.frames.len() <= DEEPEST
            && path.frames.iter().all(|frame| frame.method != method);
        let is_plain = name.strip_prefix("java/lang/").is_some_and(|name| PLAIN.contains(&name));
        is_plain || is_wanted && is_possible && self.version.has(m, callee.class)
    }

    /// A call site is not resolved, since that runs its bootstrap method. Two that are spelled the same do the same.
    pub fn invoke_dynamic(&mut self, mut path: Path, index: u16) -> Proving {
        let file = self.version.m().file(self.version.m().method(path.top().method).class).clone();
        let Constant::InvokeDynamic(bootstrap, what) = file.constant(index) else {
            unreachable!("the code is verified")
        };
        let (name, signature) = file.name_and_type(what);
        let first = path.top().stack.len() - descriptor::parameter_slots(signature);
        let Some(mut path) = self.concatenate(path, &file, bootstrap, signature, first)? else { return Ok(()) };
        let arguments = self.take_arguments(&mut path, first)?;
        let what = format!("use a call site {}\0{}", text(name), self.version.spell(&file, index));
        let action = Action::new(what, values(&arguments), &text(descriptor::return_type(signature)));
        self.stops.push((path, Stop::Action(action)));
        Ok(())
    }
}
