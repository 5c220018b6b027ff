//! What the search keeps beside each frame of the running thread.

use super::code::{Facts, Landmark, Methods};
use super::modes::Modes;
use super::trust::Mode;
use crate::jdk::stack::{Site, is_of_program};
use crate::model::machine::storage::scramble;
use crate::model::machine::*;
use std::rc::Rc;

/// One frame, seen together with those below it.
pub struct Level {
    pub method: MethodId,
    pub facts: Rc<Facts>,
    pub mode: Mode,
    /// Whether a race here is the program's.
    pub reports_races: bool,
    /// Whether only accessors lie between here and such a frame, and the modes that were asked of them.
    pub is_direct: bool,
    pub modes: Option<Modes>,
    /// The identity of the object whose `final` fields are frozen when this frame ends.
    pub freezes: Option<u32>,
    /// A hash of the calls that lead here from the newest method of the program, or from the class meant
    /// for sharing that it has called.
    route: u64,
    /// The newest invocation below this one of a method that the program's author wrote.
    caller: Option<Site>,
}

impl Level {
    /// The level of `frame`, whose invoker is at the instruction that comes with it.
    fn new(m: &Machine, methods: &mut Methods, frame: &Activation, below: Option<(&Level, u32)>) -> Level {
        let (method, facts) = (frame.method(), methods.facts(m, frame.method()).clone());
        let Some((invoker, index)) = below else {
            let (reports_races, is_direct, modes, freezes, route, caller) = Default::default();
            return Level {
                method,
                facts,
                mode: Mode::Atomic,
                reports_races,
                is_direct,
                modes,
                freezes,
                route,
                caller,
            };
        };
        let is_shown = invoker.facts.landmark == Landmark::ShowsObjects && facts.landmark == Landmark::ToString;
        let mode = match frame.task() {
            Some(&Task::Initialize(class)) if is_of_program(m, class) => Mode::Open,
            Some(Task::Construct(_)) => invoker.mode,
            Some(_) => Mode::Unseen,
            None if facts.is_of_program => Mode::Open,
            None if invoker.mode == Mode::Unseen => Mode::Unseen,
            None if is_shown || invoker.method == MethodId::NONE => facts.mode.unwrap_or(Mode::Open),
            None => facts.mode.unwrap_or(invoker.mode),
        };
        let is_for_program = is_shown || (invoker.reports_races && mode == Mode::Open);
        let reports_races = facts.is_of_program || (is_for_program && !facts.is_thread_safe);
        let is_direct = facts.is_accessor && (invoker.reports_races || invoker.is_direct);
        let freezes = facts.freezes && (reports_races || facts.is_unmodifiable);
        Level {
            method,
            mode,
            reports_races,
            is_direct,
            modes: invoker.modes.or(facts.modes).filter(|_| is_direct),
            freezes: frame.locals().first().filter(|_| freezes).and_then(|it| Some(m.heap.identity(it.reference()?))),
            route: if facts.is_written || (invoker.facts.is_written && facts.is_thread_safe) {
                0
            } else {
                invoker.point(index)
            },
            caller: invoker.written_site(index),
            facts,
        }
    }

    /// Names the instruction `index` of this frame, and the way to it.
    pub fn point(&self, index: u32) -> u64 {
        scramble(self.route.rotate_left(17) ^ self.facts.name.wrapping_add(index.into()))
    }

    /// The newest invocation of a method that the program's author wrote, if this frame is at `index`.
    pub fn written_site(&self, index: u32) -> Option<Site> {
        if self.facts.is_written { Some(Site { method: self.method, index }) } else { self.caller }
    }
}

/// A level for each frame of the current thread, the oldest first.
#[derive(Default)]
pub struct Levels(Vec<Level>);

impl Levels {
    /// The level of the current frame.
    pub fn top(&self) -> &Level {
        &self.0[self.0.len() - 1]
    }

    /// The level of its invoker.
    pub fn invoker(&self) -> Option<&Level> {
        self.0.iter().nth_back(1)
    }

    /// The depth of the oldest frame from which all up to the current one are unseen.
    pub fn oldest_unseen(&self) -> usize {
        self.0.iter().rposition(|level| level.mode != Mode::Unseen).map_or(0, |seen| seen + 1)
    }

    /// Catches up with the stack, of which `kept` frames are known to be the same. True if the current frame is new.
    pub fn follow(&mut self, m: &Machine, methods: &mut Methods, kept: usize) -> bool {
        let (stack, method) = (&m.thread.frames, m.thread.frames.top().method());
        self.0.truncate(kept.min(stack.depth() + 1));
        if self.0.len() > stack.depth() && (self.top().method != method || method == MethodId::TASK) {
            self.0.pop();
        }
        let missing = stack.depth() + 1 - self.0.len();
        let mut add = |frame: &Activation, invoker: Option<&Activation>| {
            let level = Level::new(m, methods, frame, self.0.last().zip(invoker.map(Activation::pc)));
            self.0.push(level);
        };
        match missing {
            0 => {}
            1 => add(stack.top(), stack.iter().nth(1)),
            _ => {
                let frames: Vec<&Activation> = stack.iter().take(missing + 1).collect();
                (0..missing).rev().for_each(|place| add(frames[place], frames.get(place + 1).copied()));
            }
        }
        missing > 0
    }
}
