//! A turn's reads and writes of variables: how each is ordered, and telling the memory model of it.
//!
//! The model is told in full of the program's own accesses, and of those that a `VarHandle`, an atomic or an ordinary
//! collection makes for it. The rest of the library only acquires and releases, and always sees the latest write.

use super::footprint::{Access, Order, Place, Use, Variable};
use super::natives::Native;
use super::trust::VIEW_CACHES;
use super::turn::{OpenRead, Runner};
use crate::jdk::stack::is_of_program;
use crate::model::machine::*;
use crate::model::memory::{Action, Mode, Moment, Seen};
use std::ops::Range;

/// The most writes of one variable that are kept.
const KEPT_WRITES: usize = 32;

impl Runner<'_> {
    /// Notes the use of those components in `range` that `array` has, if it is an array.
    pub(super) fn touch_components(&mut self, array: Ref, range: Range<u32>, how: Use) {
        let heap = &self.vm.heap;
        let end = if heap.component_kind(array) == Kind::Void { 0 } else { range.end.min(heap.length(array) as u32) };
        if self.memory.is_some() || self.identity(array) <= self.newest {
            for location in (range.start..end).map(|index| Location::Component(array, index)) {
                self.touch_variable(location, how, self.vm.read(location));
            }
        }
    }

    /// Notes that `value` has been read from `location`, or written to it.
    pub(super) fn touch_variable(&mut self, location: Location, how: Use, value: Value) {
        let variable = match location {
            Location::Local(_) | Location::Operand(_) => return,
            Location::Static(field) | Location::Field(_, field) => Variable::Field(field),
            Location::Component(array, _) => Variable::Component(self.vm.heap.class_of(array)),
        };
        let place = Place::of(&self.vm, location);
        if let (Location::Static(field), true) = (location, self.memory.is_some()) {
            self.touch(Place::Initialization(field.class), Use::Read, Order::Acquire);
        }
        let order = self.order_of(variable, how);
        if order == Order::Acquire && self.could_acquire_sooner(place) {
            self.context.learned.weak.insert(variable);
        }
        self.plain_writes += u64::from(how == Use::Write && order != Order::Release);
        self.touch(place, how, order);
        if self.context.narrates {
            self.narrate_access(location, variable, how, value);
        }
        if self.memory.is_some() {
            self.remember(location, variable, self.access(place, how, order), value);
        }
    }

    /// Whether a race of the program's lets the current step acquire `place` before its latest release.
    pub(super) fn could_acquire_sooner(&self, place: Place) -> bool {
        let (Some(memory), level) = (&self.memory, self.levels.top()) else { return false };
        (self.context.options.weak && self.context.learned.has_race && !matches!(place, Place::Initialization(_)))
            && (level.reports_races || level.is_direct || level.facts.is_concurrent)
            && memory.could_acquire_sooner(self.vm.thread.id, place)
    }

    fn order_of(&mut self, variable: Variable, how: Use) -> Order {
        let (m, level, kind) = (&self.vm, self.levels.top(), variable.kind(&self.vm));
        let field = variable.field();
        let is_volatile = field.is_some_and(|field| field.flags.is_volatile());
        // The concurrent library hands objects over in arrays, between fences and atomic updates of other variables.
        let hands_over = field.is_none() && kind == Kind::Reference;
        let is_exempt = |field: Field| {
            let is_view = || kind == Kind::Reference && VIEW_CACHES.iter().any(|&it| m.field_signature(field).0 == it);
            let is_static = field.flags.is_static();
            (is_static && field.flags.is_final()) || (!is_of_program(m, field.class) && (is_static || is_view()))
        };
        let mode = match (level.facts.native, level.modes) {
            (Native::Raw { synchronizes, size }, modes) => match modes.map(|modes| modes.of(how)) {
                None => return Order::of(how, synchronizes || hands_over),
                Some(_) if field.is_some_and(|field| field.flags.is_final() || is_exempt(field)) => {
                    return Order::of(how, synchronizes);
                }
                Some(mode) if mode == Mode::Plain || size == kind.size() => mode,
                Some(mode) => {
                    if mode != Mode::Volatile {
                        self.context.learned.uses_modes = true;
                        self.leave_out("a weak mode of access to part of a word, or to several bytes, of", variable);
                    }
                    return Order::of(how, true);
                }
            },
            _ if field.is_some() && !m.method(self.site.method).has_code => return Order::None,
            _ if is_volatile && (level.reports_races || level.is_direct) => Mode::Volatile,
            _ if is_volatile || !level.reports_races => {
                return Order::of(how, is_volatile || (hands_over && level.facts.is_concurrent));
            }
            _ if field.is_some_and(is_exempt) => return Order::None,
            _ => Mode::Plain,
        };
        if mode != Mode::Volatile && (is_volatile || mode != Mode::Plain) {
            self.context.learned.uses_modes = true;
            self.context.learned.weak.insert(variable);
        }
        if is_volatile && !self.context.keeps(variable) { Order::of(how, true) } else { Order::Watched(variable, mode) }
    }

    fn remember(&mut self, location: Location, variable: Variable, at: Access, value: Value) {
        let (thread, place) = (self.vm.thread.id, at.place);
        let final_in = variable.field().filter(|field| field.flags.is_final()).map(|field| field.class);
        let is_update = self.levels.top().modes.is_some_and(|modes| modes.is_update);
        let mode = if let Order::Watched(_, mode) = at.order { mode } else { Mode::Volatile };
        let action = Action { thread, variable: place, object: place.object(), final_in, mode, is_update, at };
        let Some(memory) = &mut self.memory else { return };
        match (at.order, at.how) {
            (Order::Watched(..), _) => {}
            (_, Use::Read) => return see(memory, &self.vm, &action, Seen { value, age: 0 }),
            _ => {
                if memory.histories.contains_key(&place) {
                    memory.histories.remove(&place);
                }
                self.written.insert(place, value);
                return;
            }
        }
        for earlier in memory.races(&action, at.how == Use::Write) {
            self.context.learned.has_race = true;
            self.context.learned.weak.insert(variable);
            self.races.entry((earlier.at.point, at.point)).or_insert([(earlier.last.thread, earlier.at), (thread, at)]);
        }
        if mode == Mode::Volatile {
            self.accesses.push(Access { place: Place::Fences, how: Use::Read, order: Order::None, ..at });
        }
        match at.how {
            Use::Read => self.remember_read(action, variable, value),
            _ => self.remember_write(action, variable, location, value),
        }
    }

    /// Lets a read see the latest write, unless it has a choice. Then the turn ends with this step.
    fn remember_read(&mut self, action: Action<Place, Access>, variable: Variable, latest: Value) {
        let could_be_sooner = action.mode == Mode::Volatile && self.could_acquire_sooner(action.variable);
        let Some(memory) = &mut self.memory else { return };
        let mut choices = memory.visible(&action, latest);
        choices.truncate(if self.context.options.weak { usize::MAX } else { 1 });
        let has_forgotten = choices.last().is_some_and(|oldest| oldest.age + 1 == KEPT_WRITES)
            && memory.histories[&action.variable].writes[0].moment != Moment::ORIGIN;
        if action.mode == Mode::Plain {
            // Such a read gains nothing but its value.
            let all = choices.clone();
            let is_like =
                |seen: &Seen, other: &Seen| other.value == seen.value && (other.age == 0 || other.age > seen.age);
            choices.retain(|seen| seen.age == 0 || !all.iter().any(|other| is_like(seen, other)));
        }
        let is_the_result = match self.levels.top().facts.native {
            Native::Raw { size, .. } => size == variable.kind(&self.vm).size(),
            _ => self.vm.method(self.site.method).has_code,
        };
        let has_choice = choices.len() > 1;
        if has_choice && is_the_result {
            (self.open, self.is_cut) = (Some(OpenRead { action, choices }), true);
        } else {
            see(memory, &self.vm, &action, Seen { value: latest, age: 0 });
        }
        if has_choice && !is_the_result {
            self.leave_out("older values in a copy of", variable);
        }
        if could_be_sooner && !has_choice {
            self.leave_out("a read that comes before a volatile write of", variable);
        }
        if has_forgotten {
            self.leave_out(&format!("all but the last {KEPT_WRITES} writes of"), variable);
        }
    }

    fn remember_write(&mut self, action: Action<Place, Access>, variable: Variable, location: Location, value: Value) {
        let is_old = match location {
            Location::Static(field) => field.offset < self.from.method_area.globals().count(),
            _ => action.object <= self.newest,
        };
        let first = || if is_old { self.from.read(location) } else { variable.kind(&self.vm).default_value() };
        let old = self.written.get(&action.variable).copied().unwrap_or_else(first);
        let Some(memory) = &mut self.memory else { return };
        let could_come_sooner = self.context.options.weak && memory.could_come_sooner(&action);
        memory.write(&action, old, value);
        let kept = if self.context.keeps(variable) || action.final_in.is_some() { KEPT_WRITES } else { 1 };
        let writes = &mut memory.histories[&action.variable].writes;
        writes.drain(..writes.len().saturating_sub(kept));
        if could_come_sooner {
            self.leave_out("load buffering and other early writes (JLS §17.4.8) of", variable);
        }
    }

    /// Objects have moved, so the references that older writes hold mean nothing any more.
    pub(super) fn forget_references(&mut self) {
        let Some(memory) = &mut self.memory else { return };
        let mut has_lost = false;
        memory.histories.retain(|_, history| {
            let holds_references = history.writes[0].value.reference().is_some();
            has_lost |= holds_references && history.writes.len() > 1 && !history.accesses.is_empty();
            !holds_references
        });
        self.context.uncovered.extend(has_lost.then(|| "references written before a garbage collection".into()));
    }

    fn leave_out(&mut self, what: &str, variable: Variable) {
        if self.context.options.weak {
            self.context.uncovered.insert(format!("{what} {}", variable.name(&self.vm)));
        }
    }
}

/// Tells `memory` what the read `action` has seen.
pub fn see(memory: &mut super::context::Memory, m: &Machine, action: &Action<Place, Access>, seen: Seen) {
    if matches!(action.at.order, Order::Watched(..)) {
        memory.read(action, seen);
    }
    if let Some(object) = seen.value.reference().filter(|object| !object.is_null() && !memory.frozen.is_empty()) {
        memory.dereference(action, m.heap.identity(object));
    }
}
