//! The commands that move, and those that say what a move passes through.

use super::control::number;
use super::{Console, Role};
use crate::stepper::scope::is_within;
use crate::stepper::{Direction, FrameId, Halt, Move, view};
use anyhow::{Context, Result, ensure};
use std::sync::atomic::Ordering;

/// A command, with where it was given.
#[derive(Clone, Default)]
pub(super) struct Given {
    pub line: String,
    pub step: u64,
    pub selected: Option<FrameId>,
}

/// A line of input that the program has waited for.
#[derive(Clone, Debug)]
pub struct Typed {
    /// The branch and the step at which it waited.
    pub at: (usize, u64),
    /// How many writes came before.
    pub writes: usize,
    /// The line.
    pub text: String,
}

impl Console {
    /// Ends a move. After an interruption or a deadlock, it is the program's own code that is of interest.
    pub(super) fn arrive(&mut self, halt: Halt) -> Result<()> {
        let is_waiting = halt == Halt::Interrupted && self.stepper.awaits_input();
        self.unfinished = is_waiting.then(|| self.current.clone());
        if halt == Halt::Interrupted && !is_waiting {
            let floor = Some(self.current.step).filter(|&start| start <= self.stepper.vm().steps).unwrap_or(0);
            self.stepper.aside(|stepper| stepper.back_in_sight(floor));
        }
        self.selected = match halt {
            Halt::Interrupted => Some(self.frame_in_sight(&self.stepper.vm().thread)),
            _ => self.frame_in_deadlock(),
        };
        self.show_halt(&halt);
        self.halt = Some(halt);
        Ok(())
    }

    /// A move starts from the selected frame, and keeps to its thread if that is not the one that runs.
    pub(super) fn go(&mut self, kind: Move, direction: Direction, count: &str) -> Result<()> {
        let (mut halt, mut chosen) = (Halt::Arrived, self.chosen());
        for _ in 0..number(count, Some(1_u64))? {
            halt = match chosen {
                Some(frame) => self.stepper.go_from(frame, kind, direction),
                None => self.stepper.go(kind, direction),
            };
            chosen = chosen.and(Some(FrameId::current(self.stepper.vm())));
            let is_passed = kind == Move::Continue && matches!(halt, Halt::Breakpoint(_) | Halt::Watchpoint { .. });
            if halt != Halt::Arrived && !is_passed {
                break;
            }
            if self.stepper.interrupt().load(Ordering::Relaxed) {
                return self.arrive(Halt::Interrupted);
            }
        }
        self.arrive(halt)
    }

    pub(super) fn tick(&mut self, direction: Direction, count: &str) -> Result<()> {
        let sign = if direction == Direction::Forward { '+' } else { '-' };
        self.go_to(&format!("{sign}{}", number(count, Some(1_u64))?))
    }

    pub(super) fn go_to(&mut self, target: &str) -> Result<()> {
        let (base, offset) = match target.strip_prefix("main") {
            Some(offset) => (self.stepper.main_step(), offset.trim()),
            None => (self.stepper.vm().steps, target),
        };
        let step = match target {
            "boot" => 0,
            "main" | "start" => self.stepper.main_step(),
            "end" => u64::MAX,
            _ if let Some(count) = offset.strip_prefix('+') => base.saturating_add(number(count.trim(), None)?),
            _ if let Some(count) = offset.strip_prefix('-') => base.saturating_sub(number(count.trim(), None)?),
            _ => number(target, None)?,
        };
        let halt = match self.stepper.go_to(step) {
            Halt::Arrived if step == 0 && matches!(target, "main" | "start") => self.stepper.find_main(),
            halt => halt,
        };
        self.arrive(halt)
    }

    /// A breakpoint at the first instruction of `main` counts, so this starts one step before it.
    pub(super) fn run(&mut self, _: &str) -> Result<()> {
        self.stepper.go_to(self.stepper.main_step().saturating_sub(1));
        self.go(Move::Continue, Direction::Forward, "")
    }

    /// Gives the program a line, and makes the move again that has stopped for lack of one.
    pub(super) fn give_input(&mut self, text: &str) -> Result<()> {
        let line = match text {
            "EOF" => None,
            _ => Some(serde_json::from_str(text).unwrap_or_else(|_| text.to_owned())),
        };
        let (vm, is_waiting) = (self.stepper.vm(), self.stepper.awaits_input());
        ensure!(vm.host.give_input(line.as_deref()), "the program's input has ended, or comes from elsewhere");
        let (at, writes) = ((self.stepper.branch(), vm.steps), vm.host.output_count());
        self.typed.extend(line.filter(|_| is_waiting).map(|text| Typed { at, writes, text }));
        let Some(unfinished) = self.unfinished.take().filter(|_| is_waiting) else { return Ok(()) };
        self.stepper.aside(|stepper| stepper.go_to(unfinished.step));
        self.selected = unfinished.selected;
        self.dispatch(&unfinished.line)
    }

    pub(super) fn enter(&mut self, words: &str, enter: bool) -> Result<()> {
        let mut entered = self.stepper.entered.clone();
        for word in words.split_whitespace() {
            let all = [&mut entered.library, &mut entered.loaders, &mut entered.initializers];
            let named = ["library", "loaders", "initializers"].into_iter().zip(all);
            let changed = named.filter(|(name, _)| word == "all" || name.starts_with(word)).map(|it| *it.1 = enter);
            match changed.count() {
                0 => _ = entered.packages.insert(self.package(word)?, enter),
                _ if word == "all" => entered.packages.clear(),
                _ => {}
            }
        }
        let word = |is_entered| if is_entered { "entered" } else { "skipped" };
        let kinds =
            [("library", entered.library), ("loaders", entered.loaders), ("initializers", entered.initializers)];
        let packages = entered.packages.iter().map(|(name, &is_entered)| (&name[..], is_entered));
        let all = kinds.into_iter().chain(packages).map(|(name, is_entered)| format!("{name} {}", word(is_entered)));
        self.say(Role::Plain, all.collect::<Vec<_>>().join(", "));
        self.stepper.entered = entered;
        Ok(())
    }

    /// A name without a dot could be a misspelt kind of frame, so some loaded class must be within it.
    fn package(&self, word: &str) -> Result<String> {
        let (vm, name) = (self.stepper.vm(), word.trim_end_matches(['.', '*']));
        let is_known =
            word.contains('.') || view::classes(vm, true).any(|it| is_within(&vm.class(it).java_name(), name));
        let advice = "write library, loaders, initializers, all, or a package such as org.junit or app.*";
        (is_known && !name.is_empty())
            .then(|| name.to_owned())
            .with_context(|| format!("`{word}` is unknown; {advice}"))
    }
}
