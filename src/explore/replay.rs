//! Following a schedule under watch: to check its weak reads, to shorten it, and to tell what it does.

use super::Options;
use super::choices::{Choice, choices};
use super::context::{Context, Memory, Node, Trail};
use super::findings::Key;
use super::narration::{Line, table};
use super::report::Step;
use super::schedule::{join, weak_reads};
use super::turn::{Runner, Turn};
use crate::jdk::Vm;
use crate::jdk::script::Move;
use crate::model::machine::ThreadId;

/// The steps that may be spent on shortening one schedule.
const SHORTENING_STEPS: u64 = 1_000_000;

/// How many more steps than before a run may take when its threads come in another order.
const SLACK: u64 = 5_000;

/// Where following some moves has led.
pub struct Replay {
    pub node: Node,
    /// The moves that were made. Those that were not possible are left out.
    pub moves: Vec<Move>,
    /// The first read that may not see what it was to see.
    pub refused: Option<Move>,
    lines: Vec<Line>,
}

/// Follows moves from one state.
pub struct Replayer {
    context: Context,
    root: Node,
}

impl Replayer {
    pub fn new(options: &Options, vm: Vm) -> Replayer {
        let mut context = Context::new(&Options { weak: true, spurious_wakeups: false, ..options.clone() });
        // Then a sleep ends only by a move.
        (context.learned.shows_activities, context.is_replay) = (true, true);
        Replayer { context, root: Node { vm, trail: Trail::default(), memory: None } }
    }

    /// Makes as many of `moves` as are possible.
    pub fn follow(&mut self, moves: &[Move]) -> Replay {
        let memory = (weak_reads(moves) > 0).then(Memory::default);
        let node = Node { memory, ..self.root.clone() };
        let mut replay = Replay { node, moves: Vec::new(), refused: None, lines: Vec::new() };
        let moves = join(moves.iter().cloned());
        let mut rest = moves.iter().peekable();
        while let Some(next) = rest.next().filter(|_| replay.node.vm.ending.is_none()) {
            match *next {
                Move::Run(thread, steps) => {
                    let see = rest.next_if(|next| matches!(next, Move::See { .. }));
                    if !self.run(&mut replay, thread, steps, see) {
                        replay.refused = replay.refused.or(see.cloned());
                    }
                }
                Move::See { .. } => replay.refused = replay.refused.or(Some(next.clone())),
                _ if replay.node.vm.begin_move(next) => replay.moves.push(next.clone()),
                _ => {}
            }
        }
        replay
    }

    /// Runs `thread` for so many steps or until it must wait. True if the last step is a read that does `see`.
    fn run(&mut self, replay: &mut Replay, thread: ThreadId, steps: u64, see: Option<&Move>) -> bool {
        let (until, mut has_seen) = (replay.node.vm.steps + steps, false);
        while replay.node.vm.steps < until && replay.node.vm.ending.is_none() && replay.node.vm.is_enabled(thread) {
            self.context.turn_steps = until - replay.node.vm.steps;
            let turn = Runner::take(&mut self.context, &replay.node, Choice::of(thread));
            let seen = see.filter(|_| turn.node.vm.steps == until).and_then(|see| turn.sight_for(see));
            has_seen = seen.is_some();
            replay.add(turn.seeing(seen.unwrap_or(0)));
        }
        has_seen
    }

    /// Makes `moves`, and then lets each thread run for as long as it can, until `limit` steps have been taken in all.
    fn complete(&mut self, moves: &[Move], limit: u64) -> Replay {
        let mut replay = self.follow(moves);
        while replay.node.vm.ending.is_none() && replay.node.vm.steps < limit {
            let Some(&choice) = choices(&mut self.context, &replay.node.vm).first() else {
                replay.node = replay.node.deadlocked();
                break;
            };
            self.context.turn_steps = limit - replay.node.vm.steps;
            replay.add(Runner::take(&mut self.context, &replay.node, choice).seeing(0));
        }
        replay
    }

    /// Moves that lead to the same outcome with fewer weak reads and switches of threads, as far as that is soon found.
    pub fn shorten(&mut self, moves: &[Move], key: &Key) -> Vec<Move> {
        let cost = |moves: &[Move]| (weak_reads(moves), moves.len());
        let length: u64 = moves.iter().map(|it| if let Move::Run(_, steps) = it { *steps } else { 0 }).sum();
        let (limit, mut best) = (self.root.vm.steps + length + SLACK, moves.to_vec());
        let (mut attempts, mut place) = (SHORTENING_STEPS / (length + 1), 0);
        while attempts > 0 && place < best.len() {
            let shorter = alternatives(&best, place).into_iter().take(attempts as usize).find_map(|attempt| {
                attempts -= 1;
                let replay = self.complete(&attempt, limit);
                let moves = join(replay.moves);
                (cost(&moves) < cost(&best) && Key::of(&replay.node) == *key).then_some(moves)
            });
            match shorter {
                Some(shorter) => best = shorter,
                None => place += 1,
            }
        }
        best
    }

    /// What threads do to each other under `moves`.
    pub fn steps(&mut self, moves: &[Move]) -> Vec<Step> {
        self.context.narrates = true;
        let lines = self.follow(moves).lines;
        self.context.narrates = false;
        table(lines)
    }
}

impl Replay {
    fn add(&mut self, turn: Turn) {
        self.node = turn.node;
        self.moves.extend(turn.moves);
        self.lines.extend(turn.lines);
    }
}

/// Other orders to try, which each do away with the move at `place`: all moves from there on are left to the default, or
/// the move is left out, or it is put together with the next run of its thread.
fn alternatives(moves: &[Move], place: usize) -> Vec<Vec<Move>> {
    let (before, this, after) = (&moves[..place], &moves[place..=place], &moves[place + 1..]);
    let mut all = vec![before.to_vec()];
    let Move::Run(thread, _) = moves[place] else { return vec![[before, after].concat()] };
    if let Some(next) = after.iter().position(|it| matches!(it, Move::Run(same, _) if *same == thread)) {
        let (between, next, rest) = (&after[..next], &after[next..=next], &after[next + 1..]);
        all.extend([[before, this, next, between, rest].concat(), [before, between, this, next, rest].concat()]);
    }
    all
}
