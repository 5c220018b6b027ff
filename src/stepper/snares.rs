//! Breakpoints as the engine's traps, so that a hot method with one still runs compiled. A trap may stop too often but
//! never too seldom: whether a stop counts is decided in the plain state.

use super::breakpoint::{Armed, Breakpoint};
use super::guard::Guard;
use super::place::Place;
use crate::jdk::Vm;
use crate::jdk::engine::{Access, Accessed, Glimpse, Test, Traps};
use crate::model::classfile::Instruction::{self, *};
use crate::model::machine::*;
use rustc_hash::FxHashMap;
use std::sync::{Arc, Mutex, PoisonError};

pub(super) struct Snares {
    armed: Vec<Armed>,
    is_concerned: Mutex<FxHashMap<MethodId, bool>>,
}

impl Snares {
    /// The traps for those of `armed` that stop at a place or at the use of a variable, if there are any.
    pub fn new(armed: impl IntoIterator<Item = Armed>) -> Option<Arc<Snares>> {
        use Breakpoint::*;
        let fits = |it: &Armed| matches!(it.breakpoint, Method { .. } | Line { .. } | Access { .. } | Watch { .. });
        let armed = Vec::from_iter(armed.into_iter().filter(fits));
        (!armed.is_empty()).then(|| Arc::new(Snares { armed, is_concerned: Mutex::default() }))
    }

    /// Makes the watched runs of `vm` stop at `snares`, and at no others.
    pub fn lay(vm: &mut Vm, snares: Option<Arc<Snares>>) {
        let state = vm.state().clone();
        vm.engine.set_traps(&state, snares.map(|snares| snares as _));
    }
}

/// Whether `method` has an instruction that could write `place`. This only saves looking at other methods.
fn could_write(m: &Machine, method: MethodId, place: Place) -> bool {
    let could = |&instruction: &Instruction| match (place, instruction) {
        (Place::Static(field), Putstatic(entry)) | (Place::Field(_, field), Putfield(entry)) => {
            let member = m.declaration(method).0.member_ref(entry);
            member.is_some_and(|member| (member.name, member.descriptor) == m.field_signature(field))
        }
        (Place::Component(..), Iastore | Lastore | Fastore | Dastore | Aastore | Bastore | Castore | Sastore) => true,
        _ => false,
    };
    m.bytecode(method).is_some_and(|code| code.instructions.iter().any(could))
}

fn test(armed: &Armed, m: &Machine, method: MethodId, index: u32, access: Option<Access>) -> Option<Test> {
    let guard = |index| armed.condition.as_ref().and_then(|condition| Guard::new(m, method, index, condition));
    let Breakpoint::Watch { place, .. } = armed.breakpoint else {
        return armed.breakpoint.instructions_in(m, method).contains(&index).then(|| match guard(index) {
            Some(guard) => Arc::new(move |m: &Machine, it: &Glimpse| guard.may_hold(m, it, None)) as Test,
            None => Arc::new(|_: &Machine, _: &Glimpse| true),
        });
    };
    match (access.filter(|access| access.is_write)?.of, place) {
        (Accessed::Static(used), Place::Static(field)) | (Accessed::Field(used), Place::Field(_, field))
            if used == field => {}
        (Accessed::Component(_), Place::Component(..)) => {}
        _ => return None,
    }
    // A watchpoint's condition is about the state after the write.
    let guard = guard(index + 1);
    Some(Arc::new(move |m: &Machine, it: &Glimpse| {
        let is_it = match (it.location(), place) {
            (Some(Location::Field(object, _)), Place::Field(identity, _)) => m.heap.identity(object) == identity,
            (Some(Location::Component(array, at)), Place::Component(identity, index)) => {
                at as usize == index && m.heap.identity(array) == identity
            }
            _ => true,
        };
        is_it && guard.as_ref().is_none_or(|guard| guard.may_hold(m, it, it.location()))
    }))
}

impl Traps for Snares {
    fn concerns(&self, m: &Machine, method: MethodId) -> bool {
        let concerns = |armed: &Armed| match armed.breakpoint {
            // Before its class is loaded, nothing can write a field.
            Breakpoint::Watch { place: Place::Static(field) | Place::Field(_, field), .. }
                if !super::place::exists(m, field) =>
            {
                None
            }
            Breakpoint::Watch { place, .. } => Some(could_write(m, method, place)),
            _ => Some(!armed.breakpoint.instructions_in(m, method).is_empty()),
        };
        let mut known = self.is_concerned.lock().unwrap_or_else(PoisonError::into_inner);
        known.get(&method).copied().unwrap_or_else(|| {
            let answers = Vec::from_iter(self.armed.iter().map(concerns));
            let is_concerned = answers.contains(&Some(true));
            known.extend((!answers.contains(&None)).then_some((method, is_concerned)));
            is_concerned
        })
    }

    fn before(&self, m: &Machine, method: MethodId, index: u32, access: Option<Access>) -> Option<Test> {
        let tests = self.armed.iter().filter_map(|armed| test(armed, m, method, index, access));
        tests.reduce(|one, other| Arc::new(move |m: &Machine, it: &Glimpse| one(m, it) || other(m, it)))
    }
}
