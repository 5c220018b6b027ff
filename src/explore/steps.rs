//! Taking one step of a turn, and noting what it reads and writes.

use super::code::Landmark;
use super::footprint::{Access, Order, Place, Use, Variable};
use super::natives::Native;
use super::report::Uncaught;
use super::start::Preparation;
use super::trust::{Mode, VIEW_CACHES};
use super::turn::Runner;
use crate::jdk::stack::is_of_program;
use crate::model::classfile::Instruction;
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

    pub(super) fn execute(&mut self, instruction: Instruction) {
        use Instruction::*;
        let (stack, depth) = (self.vm.thread.frames.top(), self.vm.thread.frames.depth());
        let object = |depth| stack.operands().iter().nth_back(depth).and_then(|it| it.reference()).unwrap_or_default();
        let index = |depth| stack.peek::<i32>(depth).unwrap_or(0) as u32 as usize;
        let field = |index| match self.vm.link_of(self.vm.current_class(), index) {
            Link::Field(field) => Some(field),
            _ => None,
        };
        let (field, object, index, how) = match instruction {
            Getstatic(index) => (field(index), Ref::NULL, 0, Use::Read),
            Putstatic(index) => (field(index), Ref::NULL, 0, Use::Write),
            Getfield(index) => (field(index), object(0), 0, Use::Read),
            Putfield(index) => {
                let is_wide = field(index).is_some_and(|field| field.kind.size() == 8);
                (field(index), object(1 + usize::from(is_wide)), 0, Use::Write)
            }
            Iaload | Laload | Faload | Daload | Aaload | Baload | Caload | Saload => {
                (None, object(1), index(0), Use::Read)
            }
            Iastore | Fastore | Aastore | Bastore | Castore | Sastore => (None, object(2), index(1), Use::Write),
            Lastore | Dastore => (None, object(3), index(2), Use::Write),
            _ => (None, Ref::NULL, 0, Use::Read),
        };
        self.advance(1);
        let thread = &self.vm.thread;
        match field {
            _ if instruction == Monitorexit => self.touch_monitors(),
            _ if thread.frames.depth() != depth || thread.frames.top().pc() != self.site.index + 1 => {}
            Some(field) => self.touch_field(object, field, how),
            None if !object.is_null() => self.touch_components(object, index..index + 1, how),
            None => {}
        }
    }

    /// The machine's own work for a thread shows only when it announces that the thread has ended.
    pub(super) fn work(&mut self) {
        let is_alive = |m: &Machine| m.get::<i64>(m.thread.object, "eetop") != 0;
        let was_alive = is_alive(&self.vm);
        self.advance(1);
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
        self.advance(1);
    }

    pub(super) fn run_native(&mut self, native: Native) {
        self.observe_native(native);
        let arguments = (native == Native::World).then(|| self.vm.thread.frames.top().locals().to_vec());
        let printed = self.vm.host.output_count();
        let started = (native == Native::Start).then(|| self.vm.thread.frames.top().local::<Ref>(0));
        self.advance(1);
        if let Some(thread) = started.and_then(|object| self.vm.threads().find(|each| Some(each.object) == object)) {
            self.touch(Place::Permit(self.identity(thread.object)), Use::Write, Order::Start(thread.id));
            self.is_last = true;
        }
        if native == Native::Wait {
            self.touch_monitors();
        }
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

    fn touch_field(&mut self, object: Ref, field: Field, how: Use) {
        let is_static = field.flags.is_static();
        let place =
            if is_static { Place::Static(field.offset) } else { Place::Heap(self.identity(object), field.offset) };
        let is_cache = |m: &Machine| {
            let is_view =
                || field.kind == Kind::Reference && VIEW_CACHES.iter().any(|&name| m.field_signature(field).0 == name);
            !is_of_program(m, field.class) && (is_static || is_view())
        };
        let order = match how {
            Use::Read if field.flags.is_volatile() => Order::Acquire,
            _ if field.flags.is_volatile() => Order::Release,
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
    pub(super) fn touch_components(&mut self, array: Ref, range: Range<usize>, how: Use) {
        let (heap, identity) = (&self.vm.heap, self.identity(array));
        let (size, class) = (heap.component_kind(array).size(), heap.class_of(array));
        let end = if size == 0 { 0 } else { range.end.min(heap.length(array)) };
        let order = self.plain(Variable::Component(class), how);
        for index in range.start..end {
            self.touch(Place::Heap(identity, (HEADER + index * size) as u32), how, order);
        }
    }

    /// Notes the monitors that the thread has come to own, or has given up.
    pub(super) fn touch_monitors(&mut self) {
        let now = owned_by(&self.vm, &self.vm.thread);
        let before = std::mem::take(&mut self.owned.0);
        for (these, others, order) in [(&before, &now, Order::Release), (&now, &before, Order::Acquire)] {
            for &object in these.iter().filter(|object| others.binary_search(object).is_err()) {
                self.touch(Place::Monitor(object), Use::Write, order);
            }
        }
        self.owned = (now, self.vm.thread.locks.len());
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

/// The identities of the objects whose monitors `thread` owns, sorted.
pub fn owned_by(m: &Machine, thread: &Thread) -> Vec<u32> {
    let objects = thread.locks.iter().map(|lock| lock.object).filter(|&object| m.heap.owner(object) == Some(thread.id));
    let mut owned: Vec<u32> = objects.map(|object| m.heap.identity(object)).collect();
    owned.sort_unstable();
    owned.dedup();
    owned
}
