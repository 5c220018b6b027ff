//! Taking one step of a turn, and noting what it reads and writes.

use super::code::Landmark;
use super::footprint::{Access, Order, Place, Use};
use super::natives::Native;
use super::report::Uncaught;
use super::start::Preparation;
use super::trust::Mode;
use super::turn::Runner;
use crate::model::machine::*;
use crate::model::memory::Fence;
use std::sync::Arc;

impl Runner<'_> {
    /// Notes an invocation that has just begun.
    pub(super) fn enter(&mut self) {
        let (level, Some(invoker)) = (self.levels.top(), self.levels.invoker()) else { return };
        match level.facts.landmark {
            Landmark::Revealing if invoker.reports_races => self.look_at_activities(),
            Landmark::Queueing if invoker.mode == Mode::Open && level.mode == Mode::Atomic => self.is_queueing = true,
            Landmark::Fence(fence) if level.is_direct && !matches!(invoker.facts.landmark, Landmark::Fence(_)) => {
                self.memory.iter_mut().for_each(|memory| memory.fence(self.vm.thread.id, fence));
                if fence == Fence::Full {
                    self.touch(Place::Fences, Use::Write, Order::None);
                }
            }
            Landmark::PrintStackTrace if invoker.facts.landmark == Landmark::DefaultHandler => {
                let uncaught = Arc::make_mut(&mut self.trail.uncaught);
                uncaught.push(Uncaught::of(&self.vm, self.vm.thread.frames.top().local(0).unwrap_or_default()));
                uncaught.sort();
                self.touch(Place::Outcome, Use::Advance, Order::None);
            }
            _ if level.facts.is_of_program && self.memory.is_some() => {
                self.touch(Place::Initialization(self.vm.current_class()), Use::Read, Order::Acquire);
            }
            _ => {}
        }
    }

    /// Notes one thing that the step has done.
    pub(super) fn note(&mut self, effect: Effect) {
        let me = Some(self.vm.thread.id);
        match effect {
            Effect::Read(Location::Local(_) | Location::Operand(_), _) => {}
            Effect::Write(Location::Local(_) | Location::Operand(_), _) => {}
            Effect::Read(location, value) => self.touch_variable(location, Use::Read, value),
            Effect::Write(location, value) => self.touch_variable(location, Use::Write, value),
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
                (self.is_last, self.started) = (true, Some(id));
            }
            Effect::Return(method, _) | Effect::Unwind(method) => {
                if let (Some(memory), Some(object)) = (&mut self.memory, self.levels.top().freezes) {
                    memory.freeze(self.vm.thread.id, object, self.vm.method(method).class);
                }
            }
            Effect::Throw(exception) if self.context.narrates && !self.is_unwinding => self.narrate_throw(exception),
            _ => {}
        }
    }

    /// The machine's own work for a thread shows only when it announces that the thread has ended. The main thread then
    /// waits for the others, so their ends happen before the shutdown hooks.
    pub(super) fn work(&mut self) {
        let is_alive = |m: &Machine| m.get::<i64>(m.thread.object, "eetop") != 0;
        let was_alive = is_alive(&self.vm);
        self.advance();
        if was_alive && !is_alive(&self.vm) {
            let thread = self.vm.thread.object;
            self.touch(Place::Monitor(self.identity(thread)), Use::Write, Order::AcquireAndRelease);
            self.touch(Place::WaitSet(self.identity(thread)), Use::Write, Order::None);
            self.touch_life(thread);
            self.synchronize(Place::Outcome, Order::Release);
        } else if !was_alive && self.vm.thread.id == ThreadId::MAIN {
            self.synchronize(Place::Outcome, Order::Acquire);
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
        self.vm.host.output_from(from).filter(|it| it.fd == 1).for_each(|it| self.trail.add_to_stdout(&it.bytes));
        if self.trail.stdout != before {
            self.touch(Place::Outcome, Use::Write, Order::None);
        }
    }

    pub(super) fn identity(&self, object: Ref) -> u32 {
        self.vm.heap.identity(object)
    }

    /// A use of `place` by the current step.
    pub(super) fn access(&self, place: Place, how: Use, order: Order) -> Access {
        let (point, site) = (self.operation.0, self.site);
        Access { place, how, order, point, site, caller: self.levels.top().written_site(site.index).unwrap_or(site) }
    }

    /// Notes a use of `place`. No other turn from the same state can use an object that is new in this one.
    pub(super) fn touch(&mut self, place: Place, how: Use, order: Order) {
        self.operation.1 = true;
        if place.object() <= self.newest {
            self.accesses.push(self.access(place, how, order));
        }
        self.synchronize(place, order);
        if self.context.narrates {
            self.narrate(place, how, order);
        }
    }

    fn synchronize(&mut self, place: Place, order: Order) {
        if order == Order::Acquire && self.could_acquire_sooner(place) {
            self.context.uncovered.insert("orders of locks in which a race shows a later write (JLS §17.4.8)".into());
        }
        let (Some(memory), me) = (&mut self.memory, self.vm.thread.id) else { return };
        if matches!(order, Order::Acquire | Order::AcquireAndRelease) {
            memory.acquire(me, place);
        }
        match order {
            Order::Release | Order::AcquireAndRelease => memory.release(me, place),
            Order::Start(started) => memory.start(me, started),
            Order::None | Order::Acquire | Order::Watched(..) => {}
        }
    }

    /// Notes that some thread begins or ceases to wait.
    pub(super) fn touch_activities(&mut self) {
        if self.context.learned.shows_activities {
            self.touch(Place::Activities, Use::Advance, Order::None);
        }
    }

    pub(super) fn look_at_activities(&mut self) {
        self.context.learned.shows_activities = true;
        self.touch(Place::Activities, Use::Read, Order::None);
    }
}
