//! A schedule: one interleaving, written as a word that can be replayed.

use super::Options;
use super::replay::Replayer;
use super::start::{Preparation, Start};
use crate::jdk::script::Move;
use crate::jdk::{Stop, Vm};
use crate::model::machine::{Activity, ThreadId};
use anyhow::{Context, Result, anyhow, ensure};
use serde::{Deserialize, Serialize};
use std::fmt;
use std::str::FromStr;

const VERSION: &str = "v1";

/// The most processors that a program can be told of.
pub const MOST_PROCESSORS: u32 = 1024;

/// The order in which threads run from the moment that a program first starts one.
///
/// It is written as `v1,1x40,5x12,n6,t5`: the version, then thread 1 takes 40 steps, thread 5 takes 12, the next
/// `notify` is to pick thread 6, and thread 5 times out. Parts with a colon name linking that is done beforehand.
/// `p2` gives the program two processors, `s5` wakes thread 5 without cause, and with `w1=0` the read just made sees the
/// 0 of the write before the latest.
/// A schedule holds for one program, with its flags and input, on one JDK.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Schedule {
    processors: Option<u32>,
    preparations: Vec<Preparation>,
    moves: Vec<Move>,
}

impl Schedule {
    /// One without moves.
    pub(super) fn new(processors: Option<u32>, preparations: &[Preparation]) -> Schedule {
        Schedule { processors, preparations: preparations.to_vec(), moves: Vec::new() }
    }

    /// The same with `moves` for its own.
    pub(super) fn then(&self, moves: Vec<Move>) -> Schedule {
        Schedule { moves: join(moves), ..Schedule::new(self.processors, &self.preparations) }
    }

    pub(super) fn preparations(&self) -> &[Preparation] {
        &self.preparations
    }

    pub(super) fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// Whether a read in it sees an older write than the latest, as in no sequentially consistent run.
    pub fn is_weak(&self) -> bool {
        self.cost().0 > 0
    }

    /// Of two schedules for one outcome, the one with fewer weak reads is kept, and then the shorter.
    pub(super) fn cost(&self) -> (usize, usize) {
        (weak_reads(&self.moves), self.preparations.len() + self.moves.len())
    }

    /// Makes `vm`, which has taken no step yet, follow this schedule however it is then run, stepped or cloned.
    /// Where the schedule ends, the default order takes over.
    ///
    /// ```no_run
    /// use jvmspec::{explore::Schedule, jdk::Vm, launch::ProgramArgs};
    ///
    /// let (jdk, program) = ProgramArgs::new(["examples/LostUpdate.java"])?.load()?;
    /// let mut vm = Vm::sealed(&jdk, program)?;
    /// "v1,1x5".parse::<Schedule>()?.install(&mut vm)?;
    /// vm.run();
    /// # anyhow::Ok(())
    /// ```
    pub fn install(&self, vm: &mut Vm) -> Result<()> {
        ensure!(vm.steps == 0, "a schedule must be installed before the first step");
        vm.platform.script.processors = self.processors;
        if self.moves.is_empty() {
            vm.set_script(u64::MAX, Vec::new());
            return Ok(());
        }
        let misfit = "the schedule does not fit this program, its flags or this JDK";
        let start = Start::find(vm.clone(), &mut |_| true).map_err(|_| anyhow!("{misfit}: it starts no thread"))?;
        let (from, (mut trial, mut moves)) = (start.from, start.prepared(&self.preparations).held());
        let follow = || Replayer::new(&Options::default(), trial.clone()).follow(&self.moves).refused;
        let refused = self.is_weak().then(follow).flatten();
        if let Some(wrong) = refused.as_ref().or_else(|| self.moves.iter().find(|next| !perform(&mut trial, next))) {
            return Err(anyhow!("{misfit}: `{}` is not possible", Schedule::word(wrong)));
        }
        moves.extend(self.moves.iter().cloned());
        vm.set_script(from, moves);
        Ok(())
    }

    fn word(of: &Move) -> String {
        match of {
            Move::Run(thread, steps) => format!("{}x{steps}", thread.0),
            Move::TimeOut(thread) => format!("t{}", thread.0),
            Move::Prefer(thread) => format!("n{}", thread.0),
            Move::Wake(thread) => format!("s{}", thread.0),
            Move::See { age, bits } => format!("w{age}={bits}"),
            Move::Begin(_) | Move::Call(_) | Move::Hold => unreachable!("these come before a schedule's own moves"),
        }
    }

    fn parse_move(word: &str) -> Option<Move> {
        let thread = |number: &str| number.parse().ok().map(ThreadId);
        match (word.split_once('x'), word.split_at_checked(1)?) {
            (Some((number, steps)), _) => Some(Move::Run(thread(number)?, steps.parse::<u32>().ok()?.into())),
            (None, ("t", number)) => thread(number).map(Move::TimeOut),
            (None, ("n", number)) => thread(number).map(Move::Prefer),
            (None, ("s", number)) => thread(number).map(Move::Wake),
            (None, ("w", seen)) => seen
                .split_once('=')
                .and_then(|(age, bits)| Some(Move::See { age: age.parse().ok()?, bits: bits.parse().ok()? })),
            _ => None,
        }
    }
}

/// Joins the runs of one thread that follow each other.
pub(super) fn join(moves: impl IntoIterator<Item = Move>) -> Vec<Move> {
    let mut joined = Vec::new();
    for next in moves {
        match (joined.last_mut(), next) {
            (Some(Move::Run(thread, steps)), Move::Run(same, more)) if *thread == same => *steps += more,
            (_, next) => joined.push(next),
        }
    }
    joined
}

pub(super) fn weak_reads(moves: &[Move]) -> usize {
    moves.iter().filter(|next| matches!(next, Move::See { .. })).count()
}

/// Makes a move with all its steps. False if that is not possible.
fn perform(vm: &mut Vm, next: &Move) -> bool {
    let until = vm.steps + if let Move::Run(_, steps) = next { *steps } else { 0 };
    if vm.ending.is_some() || !vm.begin_move(next) {
        return false;
    }
    while vm.steps < until && vm.thread.activity == Activity::Runnable && vm.run_thread(until, None) != Stop::Ended {
        vm.end_turn_at(until);
    }
    vm.steps == until
}

impl fmt::Display for Schedule {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{VERSION}")?;
        self.processors.iter().try_for_each(|count| write!(f, ",p{count}"))?;
        self.preparations.iter().try_for_each(|preparation| write!(f, ",{preparation}"))?;
        self.moves.iter().try_for_each(|each| write!(f, ",{}", Schedule::word(each)))
    }
}

impl FromStr for Schedule {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Schedule> {
        let mut words = text.trim().split(',');
        ensure!(words.next() == Some(VERSION), "a schedule starts with `{VERSION}`, as `jvmspec explore` prints it");
        let mut schedule = Schedule::default();
        for word in words {
            let wrong = || format!("`{}` is not a part of a schedule", word.escape_debug());
            if word.contains(':') {
                schedule.preparations.push(Preparation::parse(word).with_context(wrong)?);
            } else if let Some(count) = word.strip_prefix('p') {
                schedule.processors =
                    Some(count.parse().ok().filter(|it| (1..=MOST_PROCESSORS).contains(it)).with_context(wrong)?);
            } else {
                schedule.moves.push(Schedule::parse_move(word).with_context(wrong)?);
            }
        }
        Ok(schedule)
    }
}

impl From<Schedule> for String {
    fn from(schedule: Schedule) -> String {
        schedule.to_string()
    }
}

impl TryFrom<String> for Schedule {
    type Error = anyhow::Error;

    fn try_from(text: String) -> Result<Schedule> {
        text.parse()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_survives_parsing() {
        let text = "v1,p2,I:p/A%24B,R:C:7,S:C:1:2:3,L:D,1x40,n6,t5,5x12,w1=0,s6";
        assert_eq!(text.parse::<Schedule>().unwrap().to_string(), text);
    }

    #[test]
    fn other_text_is_refused() {
        for text in [
            "",
            "v2,1x1",
            "v1,",
            "v1,1x",
            "v1,x1",
            "v1,é",
            "v1,R:C",
            "v1,Q:C",
            "v1,R:C:70000",
            "v1,1x-1",
            "v1,p0",
            "v1,w1",
        ] {
            assert!(text.parse::<Schedule>().is_err(), "{text}");
        }
    }
}
