//! Taking one step of a turn, and noting what it reads and writes.

use super::code::Landmark;
use super::footprint::{Access, Order, Place, Use, Variable};
use super::natives::Native;
use super::report::Uncaught;
use super::start::Preparation;
use super::trust::{Mode, VIEW_CACHES};
use super::turn::Runner;
use crate::jdk::stack::is_of_program;
use crate::model::machine::storage::scramble;
use crate::model::machine::*;
use std::ops::Range;
use std::rc::Rc;

impl Runner<'_> {
    /// Notes an invocation that has just begun.
    pub(super) fn enter(&mut self) {
        let (level, Some(invoker)) = (self.levels.top(), self.levels.invoker()) else { return };
        match level.facts.landmark {
            Landmark::Revealing if invoker.reports_races => self.look_at_activities(),
            Landmark::Queueing if invoker.mode == Mode::Open && level.mode == Mode::Atomic => self.is_queueing = true,
            Landmark::PrintStackTrace
                if invoker.facts.landmark == Landmark::DefaultHandler && self.vm.thread.id != ThreadId::MAIN =>
            {
                let uncaught = Rc::make_mut(&mut self.trail.uncaught);
                uncaught.push(Uncaught::of(&self.vm, self.vm.thread.frames.top().local(0).unwrap_or_default()));
                uncaught.sort();
                self.touch(Place::Outcome, Use::Advance, Order::None);
            }
            _ if level.facts.is_of_program && self.context.finds_races => {
                self.touch(Place::Initialization(self.vm.current_class()), Use::Read, Order::Acquire);
            }
            _ => {}
        }
    }

    /// Notes one thing that the step has done.
    pub(super) fn note(&mut self, effect: Effect) {
        let me = Some(self.vm.thread.id);
        match effect {
            Effect::Read(location, _) => self.touch_variable(location, Use::Read),
            Effect::Write(location, _) => self.touch_variable(location, Use::Write),
            Effect::ReadComponents { array, start, count } => {
                self.touch_components(array, start..start + count, Use::Read)
            }
            Effect::WriteComponents { array, start, count } => {
                self.touch_components(array, start..start + count, Use::Write);
            }
            Effect::Lock(object)
                if self.vm.heap.owner(object) == me && self.vm.thread.locks.last().is_some_and(|it| it.outermost) =>
            {
                self.touch(Place::Monitor(self.identity(object)), Use::Write, Order::Acquire);
            }
            Effect::Unlock(object) | Effect::Wait(object) if self.vm.heap.owner(object) != me => {
                self.touch(Place::Monitor(self.identity(object)), Use::Write, Order::Release);
            }
            Effect::Start(id) if let Some(thread) = self.vm.thread_by_id(id) => {
                self.touch(Place::Permit(self.identity(thread.object)), Use::Write, Order::Start(id));
                self.is_last = true;
            }
            _ => {}
        }
    }

    /// The machine's own work for a thread shows only when it announces that the thread has ended.
    pub(super) fn work(&mut self) {
        let is_alive = |m: &Machine| m.get::<i64>(m.thread.object, "eetop") != 0;
        let was_alive = is_alive(&self.vm);
        self.advance();
        if was_alive && !is_alive(&self.vm) {
            let thread = self.vm.thread.object;
            self.touch(Place::Monitor(self.identity(thread)), Use::Write, Order::AcquireAndRelease);
            self.touch(Place::WaitSet(self.identity(thread)), Use::Write, Order::None);
            self.touch_life(thread);
        }
    }

    pub(super) fn continue_task(&mut self) {
        if let Some(task @ &Task::Initialize(class)) = self.vm.current_task() {
            if self.vm.status(class) == Status::Linked {
                self.context.needs.extend(Preparation::for_task(&self.vm, task));
            }
            self.touch(Place::Initialization(class), Use::Write, Order::AcquireAndRelease);
        }
        self.advance();
    }

    pub(super) fn run_native(&mut self, native: Native) {
        self.observe_native(native);
        let arguments = (native == Native::World).then(|| self.vm.thread.frames.top().locals().to_vec());
        let printed = self.vm.host.output_count();
        self.advance();
        match arguments {
            Some(arguments) if self.vm.host.output_count() == printed => self.touch_world(&arguments),
            Some(_) => self.note_output(printed),
            None => {}
        }
    }

    fn note_output(&mut self, from: usize) {
        let before = self.trail.stdout;
        for output in self.vm.host.output_from(from).filter(|output| output.fd == 1) {
            self.trail.stdout =
                output.bytes.iter().fold(self.trail.stdout, |hash, &byte| scramble(hash) ^ u64::from(byte));
        }
        if self.trail.stdout != before {
            self.touch(Place::Outcome, Use::Write, Order::None);
        }
    }

    pub(super) fn identity(&self, object: Ref) -> u32 {
        self.vm.heap.identity(object)
    }

    pub(super) fn touch(&mut self, place: Place, how: Use, order: Order) {
        self.operation.1 = true;
        if place.object() <= self.newest || (self.context.finds_races && order != Order::None) {
            let (point, site) = (self.operation.0, self.site);
            let caller = self.levels.top().written_site(site.index).unwrap_or(site);
            self.accesses.push(Access { place, how, order, point, site, caller });
        }
    }

    /// The order of an access that synchronizes nothing.
    fn plain(&mut self, variable: Variable, how: Use) -> Order {
        self.plain_writes += u64::from(how == Use::Write);
        if self.levels.top().reports_races { Order::Plain(variable) } else { Order::None }
    }

    fn touch_variable(&mut self, location: Location, how: Use) {
        match location {
            Location::Local(_) | Location::Operand(_) => {}
            Location::Static(field) => self.touch_field(Place::Static(field.offset), field, how),
            Location::Field(object, field) => {
                self.touch_field(Place::Heap(self.identity(object), field.offset), field, how);
            }
            Location::Component(array, index) => self.touch_components(array, index..index + 1, how),
        }
    }

    fn touch_field(&mut self, place: Place, field: Field, how: Use) {
        let is_static = field.flags.is_static();
        let is_cache = |m: &Machine| {
            let is_view =
                || field.kind == Kind::Reference && VIEW_CACHES.iter().any(|&name| m.field_signature(field).0 == name);
            !is_of_program(m, field.class) && (is_static || is_view())
        };
        let order = match self.levels.top().facts.native {
            Native::Raw(synchronizes) => Order::of(how, synchronizes),
            _ if !self.vm.method(self.site.method).has_code => Order::None,
            _ if field.flags.is_volatile() => Order::of(how, true),
            _ => match self.plain(Variable::Field(field), how) {
                Order::Plain(_) if field.flags.is_final() || is_cache(&self.vm) => Order::None,
                order => order,
            },
        };
        if is_static && self.context.finds_races {
            self.touch(Place::Initialization(field.class), Use::Read, Order::Acquire);
        }
        self.touch(place, how, order);
    }

    /// Notes the use of those components in `range` that `array` has, if it is an array.
    pub(super) fn touch_components(&mut self, array: Ref, range: Range<u32>, how: Use) {
        let (heap, identity) = (&self.vm.heap, self.identity(array));
        let end = if heap.component_kind(array) == Kind::Void { 0 } else { range.end.min(heap.length(array) as u32) };
        let order = match self.levels.top().facts.native {
            Native::Raw(synchronizes) => Order::of(how, synchronizes),
            _ => self.plain(Variable::Component(heap.class_of(array)), how),
        };
        (range.start..end).for_each(|index| self.touch(Place::Heap(identity, index), how, order));
    }

    /// Notes that some thread begins or ceases to wait.
    pub(super) fn touch_activities(&mut self) {
        if self.context.shows_activities {
            self.touch(Place::Activities, Use::Advance, Order::None);
        }
    }

    pub(super) fn look_at_activities(&mut self) {
        self.context.shows_activities = true;
        self.touch(Place::Activities, Use::Read, Order::None);
    }
}
