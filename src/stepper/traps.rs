//! Breakpoints as a condition on states.

use super::breakpoint::{Armed, Breakpoint};
use super::names::is_own;
use super::names::{is_name_of, names_class};
use super::place::FrameId;
use super::scope::{Entered, PerMethod, Scope, is_retry};
use super::search::{Direction, Probe};
use super::snares::Snares;
use super::tracker::Tracker;
use super::{Halt, view};
use crate::jdk::{Jdk, Vm};
use crate::model::classfile::{ClassFile, Instruction, Options, mutf8};
use crate::model::linking::lookup_field;
use crate::model::machine::*;
use crate::model::step::{Action, next_action};

/// The breakpoints during one move.
pub(super) struct Traps<'a> {
    armed: &'a [Armed],
    jdk: &'a Jdk,
    direction: Direction,
    /// The step that the move starts at.
    from: u64,
    scope: Scope,
    /// The instructions to stop before, counted from the method's first, each with a place in `armed`.
    marks: PerMethod<Vec<(u32, usize)>>,
    /// The breakpoints that are not tied to instructions.
    events: Vec<&'a Armed>,
    trackers: Vec<(&'a Armed, Tracker)>,
}

impl<'a> Traps<'a> {
    pub fn new(armed: &'a [Armed], start: &'a Vm, direction: Direction, entered: Entered) -> Traps<'a> {
        let (jdk, from) = (&start.jdk, start.steps);
        let is_event =
            |each: &&Armed| matches!(each.breakpoint, Breakpoint::Exception(_) | Breakpoint::Initialization(_));
        let trackers = armed.iter().filter_map(|each| match each.breakpoint {
            Breakpoint::Watch { place, .. } => Some((each, Tracker::new(place, each.condition.is_none()))),
            _ => None,
        });
        let (events, trackers) = (armed.iter().filter(is_event).collect(), trackers.collect());
        Traps { armed, jdk, direction, from, scope: Scope::new(entered), marks: PerMethod::new(), events, trackers }
    }

    /// Of two hits in one state, the one that the move comes to first. A watchpoint's may lie a step earlier.
    pub fn nearer(&self, first: Option<(u64, Halt)>, second: Option<(u64, Halt)>) -> Option<(u64, Halt)> {
        match (&first, &second) {
            (Some((earlier, _)), Some((later, _))) if earlier < later && *later < self.from => second,
            _ => first.or(second),
        }
    }

    #[inline]
    fn with_marks<R>(&self, m: &Machine, method: MethodId, read: impl FnOnce(&Vec<(u32, usize)>) -> R) -> R {
        let compute = || {
            let of = |(place, each): (usize, &Armed)| {
                let applies = !matches!(each.breakpoint, Breakpoint::Opcode(_)) || self.scope.has_method(m, method);
                let indexes = if applies { each.breakpoint.instructions_in(m, method) } else { Vec::new() };
                indexes.into_iter().map(move |index| (index, place))
            };
            self.armed.iter().enumerate().flat_map(of).collect()
        };
        self.marks.with(method, compute, read)
    }

    fn is_event(&self, m: &Machine, breakpoint: &Breakpoint) -> bool {
        match (breakpoint, &m.thread.pending_exception) {
            (Breakpoint::Initialization(written), None) => {
                matches!(m.current_task(), Some(&Task::Initialize(class))
                    if m.status(class) == Status::Linked && names_class(m, written, class))
            }
            (Breakpoint::Exception(written), Some(pending)) if self.shows_exceptions(m) => match pending {
                Pending::Raised(exception) => is_subclass_in_jdk(self.jdk, &exception.class, written),
                Pending::Thrown(exception) => {
                    let is_thrown_here = !m.thread.retrying && matches!(instruction_of(m), Some(Instruction::Athrow));
                    (is_thrown_here || self.has_left_loader(m, *exception))
                        && m.ancestry(m.heap.class_of(*exception)).any(|class| names_class(m, written, class))
                }
            },
            _ => false,
        }
    }

    /// Class loaders and bootstrap methods throw and catch many exceptions that are nobody's concern.
    fn shows_exceptions(&self, m: &Machine) -> bool {
        let mut callers = m.thread.frames.iter();
        let nearest =
            callers.find(|frame| frame.method() == MethodId::TASK || self.scope.has_method(m, frame.method()));
        let invoker = m.thread.frames.iter().map(Activation::method).find(|&method| method != MethodId::TASK);
        m.thread.frames.top().method() == MethodId::TASK
            && (m.thread.frames.tasks().len() <= 2 || invoker.is_some_and(|it| self.is_outside_loaders(m, it)))
            || nearest.is_none_or(|frame| frame.method() != MethodId::TASK)
    }

    fn is_outside_loaders(&self, m: &Machine, method: MethodId) -> bool {
        self.scope.has_method(m, method) && !m.thread.frames.tasks().any(|task| matches!(task, Task::Load { .. }))
    }

    /// Whether an error of linking that arose within a class loader has just come to the program.
    fn has_left_loader(&self, m: &Machine, exception: Ref) -> bool {
        let is_loader = |method: &MethodId| m.signature(*method).0 == "loadClass";
        let here = m.thread.frames.top().method();
        here.is_declared()
            && !is_loader(&here)
            && self.is_outside_loaders(m, here)
            && m.is_a(exception, "java/lang/LinkageError")
            && {
                let mut left = crate::jdk::failures::methods_left(m, exception);
                left.find(|it| is_loader(it) || self.scope.has_method(m, *it)).is_some_and(|it| is_loader(&it))
            }
    }
}

/// The instruction that the current frame is at.
fn instruction_of(m: &Machine) -> Option<Instruction> {
    let frame = m.thread.frames.top();
    m.bytecode(frame.method())?.instructions.get(frame.pc() as usize).copied()
}

/// An exception that is only raised may have a class that is not loaded yet.
fn is_subclass_in_jdk(jdk: &Jdk, class: &str, written: &str) -> bool {
    let superclass = |name: &Vec<u8>| {
        let file = ClassFile::parse(jdk.image.class(name)?.1, Options { trusted: true, ..Options::default() }).ok()?;
        Some(file.super_name()?.to_vec())
    };
    std::iter::successors(Some(class.as_bytes().to_vec()), superclass).any(|name| is_name_of(written, &name))
}

impl Probe for Traps<'_> {
    type Hit = Halt;

    fn restart(&self) {
        self.trackers.iter().for_each(|(_, tracker)| tracker.restart());
    }

    #[inline]
    fn watches(&self, m: &Machine, method: MethodId) -> bool {
        let has_no_trap = |mark: &(u32, usize)| {
            m.code(method).is_none() || matches!(self.armed[mark.1].breakpoint, Breakpoint::Opcode(_))
        };
        !self.armed.is_empty()
            && (self.with_marks(m, method, |marks| marks.iter().any(has_no_trap))
                || (!self.events.is_empty() && (method == MethodId::TASK || m.thread.pending_exception.is_some()))
                || self.trackers.iter().any(|(_, tracker)| tracker.watches(m, method)))
    }

    fn snares(&self) -> Option<std::sync::Arc<Snares>> {
        Snares::new(self.armed.iter().cloned())
    }

    fn observes(&self) -> bool {
        !self.trackers.is_empty()
    }

    fn observe(&self, frame: FrameId, effects: &[Effect], m: &Machine) {
        self.trackers.iter().for_each(|(_, tracker)| tracker.observe(frame, effects, m));
    }

    fn visit(&self, m: &Machine) -> Option<(u64, Halt)> {
        let holds = |armed: &Armed| armed.condition.as_ref().is_none_or(|condition| condition.holds(m));
        let mut written = None;
        for (armed, tracker) in &self.trackers {
            if let Some((step, (old, new))) = tracker.visit(m).filter(|_| holds(armed)) {
                let halt = Halt::Watchpoint { id: armed.id, old, new: view::text_of(m, new) };
                written = Some((if self.direction == Direction::Forward { m.steps } else { step }, halt));
            }
        }
        let (method, index) = m.thread.frames.top().place();
        let before_instruction = || {
            self.with_marks(m, method, |marks| {
                let mut here = marks.iter().filter(|mark| mark.0 == index).map(|mark| &self.armed[mark.1]);
                here.find(|armed| {
                    !is_retry(m) && matches!(next_action(m), Action::Execute { .. } | Action::Native(_)) && holds(armed)
                })
            })
        };
        let event = || self.events.iter().copied().find(|armed| self.is_event(m, &armed.breakpoint) && holds(armed));
        let armed = before_instruction().or_else(event).filter(|_| m.ending.is_none());
        self.nearer(written, armed.map(|armed| (m.steps, Halt::Breakpoint(armed.id))))
    }
}

impl Breakpoint {
    /// The instructions of `method` that this stops before, counted from the first.
    pub fn instructions_in(&self, m: &Machine, method: MethodId) -> Vec<u32> {
        let found = method.is_declared().then(|| self.find_instructions(m, method)).flatten();
        found.into_iter().flatten().map(|index| index as u32).collect()
    }

    fn find_instructions(&self, m: &Machine, method: MethodId) -> Option<Vec<usize>> {
        let (holder, (file, info)) = (m.method(method).class, m.declaration(method));
        match self {
            Breakpoint::Method { .. } | Breakpoint::Line { .. } => {
                let index_of = |pc| if pc == 0 { Some(0) } else { m.bytecode(method)?.index_of(pc) };
                self.offsets_in(file, info, is_own(m, holder)).into_iter().map(index_of).collect()
            }
            Breakpoint::Opcode(opcode) => {
                let (code, bytecode) = (file.slice(info.code.as_ref()?.code), m.bytecode(method)?);
                Some(
                    (0..bytecode.pcs.len())
                        .filter(|&i| code.get(usize::from(bytecode.pcs[i])) == Some(opcode))
                        .collect(),
                )
            }
            Breakpoint::Access { class, field, write } => {
                let (bytecode, field) = (m.bytecode(method)?, mutf8::from_str(field));
                let is_it = |&index: &usize| match (bytecode.instructions[index], write) {
                    (Instruction::Getfield(entry) | Instruction::Getstatic(entry), false)
                    | (Instruction::Putfield(entry) | Instruction::Putstatic(entry), true) => {
                        refers_to(m, holder, entry, class, &field)
                    }
                    _ => false,
                };
                Some((0..bytecode.instructions.len()).filter(is_it).collect())
            }
            Breakpoint::Exception(_) | Breakpoint::Initialization(_) | Breakpoint::Watch { .. } => None,
        }
    }
}

/// Whether an entry of the constant pool of `holder` refers to `field`, of a class called `written`.
fn refers_to(m: &Machine, holder: ClassId, entry: u16, written: &str, field: &[u8]) -> bool {
    m.file(holder).member_ref(entry).filter(|member| member.name == field).is_some_and(|member| {
        if written.is_empty() {
            return true;
        }
        match m.loader(m.class(holder).loader).classes.get(&**member.class) {
            Some(&named) => {
                let declared = lookup_field(m, named, member.name, member.descriptor);
                names_class(m, written, named) || declared.is_some_and(|field| names_class(m, written, field.class))
            }
            None => {
                let innermost = member.class.rsplit(|&byte| byte == b'$').next().unwrap_or_default();
                is_name_of(written, member.class) || (is_own(m, holder) && is_name_of(written, innermost))
            }
        }
    })
}
