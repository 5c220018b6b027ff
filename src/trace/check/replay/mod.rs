//! One pass over a trace.

mod explain;

use super::compare::{self, Comparison, Spot, endings_agree};
use super::output::{Divergence, Printed};
use super::search::{self, Order, Search, Threads};
use super::{Reading, Report, Verdict};
use crate::jdk::{report::explain, stack::Site};
use crate::model::classfile::{Instruction, descriptor};
use crate::model::machine::{self, *};
use crate::model::step::Edit;
use crate::trace::format::{self, Detail, Header, Line, Outcome, ReadError, Reader, Step, StepBuf};
use crate::trace::observe::{Arrival, Freedom, Known, Objects, Observed, Pace, Variable};
use std::io::Read;

/// How many steps that agreed are kept for a report.
const HISTORY: usize = 16;

/// How many stores into the heap are remembered at best.
const STORES: usize = 4096;

/// The most steps of the machine between two lines.
const GAP: u64 = 2_000_000_000;

/// The model's stack is this many times its usual size, so that the VM's overflows first.
const STACK_FACTOR: u64 = 32;

/// No VM is taken to overflow a stack of fewer frames, or a heap with fewer bytes in use.
const LEAST_DEPTH: usize = 100;
const LEAST_HEAP: u64 = 8 << 20;

/// How many errors in a row may come between two lines: a handler may itself overflow the stack.
const ERRORS_IN_A_ROW: usize = 300;

/// How far apart two results of a function of `Math` can be, in ulps: each may be off by two and a half.
const ULPS: u64 = 5;

struct Replay<'a> {
    start: &'a Observed,
    model: Observed,
    order: Order,
    objects: Objects,
    threads: Threads,
    comparison: Comparison,
    printed: Printed,
    steps: u64,
    /// The last steps with their lines, each at its count modulo the length.
    history: [(u64, StepBuf); HISTORY],
    /// The last instruction to have stored into a variable, by a hash of the variable.
    stores: Vec<Option<(Variable, Site)>>,
    /// Whether a freedom may have reached the program's own values unseen.
    blind: bool,
    /// Whether the trace leaves out methods of the program.
    partial: bool,
    /// Whether it was recorded from a rewritten copy of the program.
    rewritten: bool,
    /// Whether it has given a result of the library that only an earlier freedom could explain.
    guessed: bool,
    /// How the model has ended, if as the trace does.
    outcome: Option<Outcome>,
    gaps: Gaps,
}

/// What was not compared.
#[derive(Default)]
struct Gaps {
    threads: u64,
    stacks: u64,
    locals: u64,
    values: u64,
    results: u64,
    nans: u64,
    lengths: u64,
    others: Vec<String>,
}

/// Replays a trace to its end or its first difference.
pub(super) fn replay<R: Read>(
    start: &Observed,
    reading: Reading,
    order: Order,
    mut trace: Reader<R>,
) -> Result<Report, ReadError> {
    let start = &reading.apply(start);
    let mut replay = Replay::new(start, order, trace.header());
    let verdict = loop {
        if let Line::End(outcome) = trace.next_line()? {
            break replay.finish(&outcome, trace.line_number());
        }
        if let Err(arrival) = replay.follow(&trace.step(), trace.line_number()) {
            break replay
                .undecided(arrival, trace.line_number())
                .unwrap_or_else(|| replay.explain_step(arrival, &mut trace));
        }
    };
    let (steps, freedoms) = (replay.steps, replay.model.notes.used);
    let outcome = replay.outcome.filter(|_| !replay.guessed);
    let effort = replay.model.vm.steps - start.vm.steps;
    Ok(Report { steps, verdict, reading, freedoms, outcome, order, effort, not_compared: replay.gaps.phrases() })
}

impl<'a> Replay<'a> {
    fn new(start: &'a Observed, order: Order, header: &Header) -> Self {
        let mut model = start.clone();
        model.confine(header);
        if order != Order::Own {
            let size = model.vm.choices.stack_size;
            model.vm.choose(|choices| choices.stack_size = size.max(size.min(4 << 20) * STACK_FACTOR));
        }
        let left_out = header.reduced.iter().filter(|reduced| reduced.detail == Detail::None).count();
        let others =
            Vec::from_iter((left_out > 0).then(|| format!("the steps of {}", count(left_out as u64, "method"))));
        Replay {
            start,
            model,
            order,
            objects: Objects::default(),
            threads: Threads::default(),
            comparison: Comparison::default(),
            printed: Printed::default(),
            steps: 0,
            history: Default::default(),
            stores: vec![None; STORES],
            blind: false,
            partial: left_out > 0,
            rewritten: header.classes.is_some(),
            guessed: false,
            outcome: None,
            gaps: Gaps { others, ..Gaps::default() },
        }
    }

    /// Brings the model to `step`, or says where it has come instead.
    #[inline]
    fn follow(&mut self, step: &Step, line: u64) -> Result<(), Arrival> {
        let arrival = self.advance(Some(step));
        if arrival != Arrival::Step {
            return Err(arrival);
        }
        if !self.comparison.agrees(&self.model, &self.objects, step) && !self.reconcile(step) {
            return Err(arrival);
        }
        if step.thread.is_some_and(|number| !self.threads.bind(number, &self.model)) {
            self.comparison.spots.push(Spot::Thread);
            return Err(arrival);
        }
        self.accept(step, line);
        Ok(())
    }

    /// Runs towards `step`, or towards the end.
    #[inline]
    fn advance(&mut self, step: Option<&Step>) -> Arrival {
        let until = self.model.vm.steps + GAP;
        let pace = if self.order == Order::Own { Pace::Scheduled } else { Pace::Directed };
        let must_search = |model: &Observed| pace == Pace::Directed && model.notes.threaded;
        while !must_search(&self.model) {
            let arrival = self.model.advance(pace, search::MOVE, &self.objects);
            self.printed.take(&mut self.model);
            if !must_search(&self.model) && (arrival != Arrival::Spent || self.model.vm.steps >= until) {
                return arrival;
            }
        }
        let mut search = Search::new(&self.objects, &self.threads);
        let arrival = match step {
            _ if self.model.vm.ending.is_some() => Arrival::Ended,
            Some(step) => search.reach(&mut self.model, step, self.order),
            None => search.take_turns(&mut self.model, None),
        };
        self.printed.take(&mut self.model);
        arrival
    }

    /// Makes the choice that would explain a step, if there is one.
    #[cold]
    fn reconcile(&mut self, step: &Step) -> bool {
        let top = step.stack.map(|stack| Spot::Stack(stack.len().wrapping_sub(1)));
        let track = &self.model.track;
        let is_result = track.in_library && track.last.is_some_and(|last| last.index + 1 == self.model.site().index);
        match self.comparison.spots[..] {
            [spot]
                if Some(spot) == top
                    && let Some((ours, theirs)) = self.lengths_of_class_file(step) =>
            {
                self.objects.match_lengths(ours, theirs);
                self.gaps.lengths += 1;
            }
            [spot] if Some(spot) == top && is_result && self.may_be_result(step) => {
                self.guessed |= self.model.track.recent.is_empty();
                self.gaps.results += u64::from(compare::adopt(&mut self.model, step, spot).is_some());
            }
            [Spot::Place] => {
                let is_there = |model: &Observed, arrival| {
                    arrival == Arrival::Step && Comparison::default().agrees(model, &self.objects, step)
                };
                self.run_out(is_there).into_iter().for_each(|model| self.model = model);
            }
            _ => return false,
        }
        self.comparison.agrees(&self.model, &self.objects, step)
    }

    /// Whether a freedom can have made the call of the library before `step` give the number that the trace has.
    fn may_be_result(&self, step: &Step) -> bool {
        let (recent, theirs) = (self.model.track.recent, step.stack.and_then(<[_]>::last));
        match (self.model.vm.thread.frames.top().peek::<f64>(0), theirs) {
            (Some(ours), Some(&format::Value::Double(bits)))
                if recent == Freedom::Approximation.into() && self.has_called_on_numbers() =>
            {
                ours.to_bits().abs_diff(bits) <= ULPS
            }
            _ => !recent.is_empty() || !(self.model.notes.lasting.is_empty() || self.has_called_on_numbers()),
        }
    }

    /// Whether the last step has called a static method on numbers alone, which no earlier freedom can have reached.
    fn has_called_on_numbers(&self) -> bool {
        let is_static =
            |&site: &Site| matches!(self.model.op(site).map(|op| op.instruction), Some(Instruction::Invokestatic(_)));
        let called = self.model.track.last.filter(is_static).and_then(|site| self.model.called(site));
        let are_numbers = |text| descriptor::parameters(text).map(|it| it.len()).max() == Some(1);
        called
            .is_some_and(|called| are_numbers(called.descriptor) && descriptor::return_type(called.descriptor) != b"V")
    }

    /// A program that reads one of its own class files gets the recorder's copy, which is longer. These are the two
    /// lengths, if the last step has measured or read such a file.
    fn lengths_of_class_file(&self, step: &Step) -> Option<(i32, i32)> {
        let (m, track) = (&*self.model.vm, &self.model.track);
        let (ours, &format::Value::Int(theirs)) = (m.thread.frames.top().peek::<i32>(0)?, step.stack?.last()?) else {
            return None;
        };
        let is_class_file = |array: Ref| {
            let magic = || m.heap.components::<i8>(array).take(4).map(i8::cast_unsigned);
            !array.is_null() && m.heap.component_kind(array) == Kind::Byte && magic().eq(0xCAFE_BABE_u32.to_be_bytes())
        };
        let (locals, operands) = (m.thread.frames.top().locals(), m.thread.frames.top().operands());
        let is_at_hand = locals.iter().chain(operands).filter_map(|slot| slot.reference()).any(is_class_file);
        let measures = track.in_library || self.model.op(track.last?)?.instruction == Instruction::Arraylength;
        (self.rewritten && is_at_hand && measures && theirs > ours).then_some((ours, theirs))
    }

    /// The state that the model would come to had its stack or heap been smaller, if that is the one wanted. The error
    /// may have struck before this step, in the one before, or in the invoker.
    ///
    /// JVMS §6.3
    fn run_out(&self, is_wanted: impl Fn(&Observed, Arrival) -> bool) -> Option<Observed> {
        let (m, track, here) = (&*self.model.vm, &self.model.track, self.model.site());
        let allocates = track.in_library || track.did.allocates;
        let faults = [
            (m.thread.frames.depth() >= LEAST_DEPTH).then_some(Fault::StackOverflowError),
            (m.heap.charged() >= LEAST_HEAP && allocates).then_some(Fault::OutOfMemoryError),
        ];
        let before = track.last.filter(|last| last.method == here.method).map(|last| last.index);
        let places = [Some(here.index), before, (here.index == 0).then_some(u32::from(u16::MAX))];
        let mut tries =
            faults.into_iter().flatten().flat_map(|it| places.into_iter().flatten().map(move |at| (it, at)));
        tries.find_map(|(fault, index)| {
            let mut copy = self.model.clone();
            copy.vm.edit(Edit::GoTo(index));
            for _ in 0..if fault == Fault::StackOverflowError { ERRORS_IN_A_ROW } else { 1 } {
                copy.vm.edit(Edit::Raise(Exception::new(fault)));
                match copy.advance(Pace::Directed, search::MOVE, &self.objects) {
                    arrival if is_wanted(&copy, arrival) => return Some(copy),
                    Arrival::Step if copy.vm.thread.frames.depth() >= LEAST_DEPTH => {}
                    _ => break,
                }
            }
            None
        })
    }

    /// Takes over what the trace has chosen at a step that agrees, and moves past it.
    #[inline]
    fn accept(&mut self, step: &Step, line: u64) {
        self.bind_fresh(step);
        for &spot in &self.comparison.nans {
            compare::adopt(&mut self.model, step, spot);
            self.model.notes.used.insert(Freedom::NanBits);
            self.gaps.nans += 1;
        }
        self.gaps.threads += u64::from(step.thread.is_none());
        self.gaps.stacks += u64::from(step.stack.is_none());
        self.gaps.locals += u64::from(step.locals.is_none());
        self.gaps.values += self.comparison.unknown;
        if !self.model.notes.used.is_empty() {
            let sees_result = step.stack.is_some_and(|stack| stack.last() != Some(&format::Value::Unknown));
            self.blind |= self.partial || !sees_result || (step.thread.is_none() && self.model.notes.threaded);
        }
        if let Some(store) = self.model.track.did.written.zip(self.model.track.last) {
            self.stores[place_of(store.0)] = Some(store);
        }
        self.model.show();
        let kept = &mut self.history[self.steps as usize % HISTORY];
        kept.0 = line;
        kept.1.set(*step);
        self.steps += 1;
    }

    #[inline]
    fn bind_fresh(&mut self, step: &Step) {
        for &(identity, number) in &self.comparison.fresh {
            let hash = step.hashes.iter().find(|given| given.0 == number).map(|given| given.1);
            let track = &self.model.track;
            let maker = track.last.and_then(|site| self.model.op(site));
            let is_constructed = maker.is_some_and(|op| matches!(op.instruction, Instruction::Invokespecial(_)));
            let is_foreign = !is_constructed && (track.in_library || track.did.read.is_some());
            self.objects.bind(identity, Known { number, hash, is_foreign });
        }
        self.objects.sweep(&mut self.model.vm);
    }

    fn finish(&mut self, theirs: &Outcome, line: u64) -> Verdict {
        if theirs.ending == format::Ending::Budget {
            self.gaps.others.push("the rest of the run, since the trace ends at its limit on steps".into());
            return Verdict::Agrees;
        }
        let mut arrival = self.advance(None);
        let ends_so = |model: &Observed, arrival| {
            arrival == Arrival::Ended && endings_agree(&self.printed.streams.outcome(&model.vm), theirs)
        };
        let threw = theirs.exception.as_deref().is_some_and(|class| class.ends_with("Error"));
        if let Some(model) = (arrival == Arrival::Step && threw).then(|| self.run_out(ends_so)).flatten() {
            (self.model, arrival) = (model, Arrival::Ended);
            self.printed.take(&mut self.model);
        }
        if arrival == Arrival::Blocked {
            self.model.vm.edit(Edit::End(machine::Ending::Deadlock));
            arrival = Arrival::Ended;
        }
        let ours = self.printed.streams.outcome(&self.model.vm);
        if arrival != Arrival::Ended || !endings_agree(&ours, theirs) {
            return self.undecided(arrival, line).unwrap_or_else(|| self.explain_ending(arrival, theirs, line));
        }
        if ours.ending == format::Ending::Unsupported {
            return self.undecided(arrival, line).unwrap_or(Verdict::Agrees);
        }
        let lacks = [
            (theirs.stdout.is_none(), "the standard output, which the trace lacks"),
            (theirs.stdout_cut || ours.stdout_cut, "the standard output after its first 8 MiB"),
            (ours.exception.is_some() && theirs.exception.is_none(), "the class of the uncaught exception"),
        ];
        self.gaps.others.extend(lacks.iter().filter(|lack| lack.0).map(|lack| lack.1.to_owned()));
        self.outcome = Some(ours.clone());
        Divergence::of(&ours, theirs).map_or(Verdict::Agrees, |at| self.explain_output(&at, &ours, theirs, line))
    }

    /// The verdict if it is the model that cannot go on.
    fn undecided(&self, arrival: Arrival, line: u64) -> Option<Verdict> {
        let reason = match (arrival, self.model.vm.ending.as_deref()) {
            (Arrival::Spent, _) => "the model spends too many steps in the library to reach this line".into(),
            (_, Some(machine::Ending::Unsupported(_) | machine::Ending::Stuck(_))) => explain(&self.model.vm)?,
            _ => return None,
        };
        Some(Verdict::Undecided { line, reason: reason.trim_end().into() })
    }
}

fn place_of(variable: Variable) -> usize {
    let (holder, key) = match variable {
        Variable::Static(field) => (0, field.offset),
        Variable::Field(holder, field) => (holder, field.offset),
        Variable::Component(array, index) => (array, index),
    };
    storage::scramble(u64::from(holder) << 32 | u64::from(key)) as usize % STORES
}

fn count(number: u64, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

impl Gaps {
    fn phrases(self) -> Vec<String> {
        let counted = [
            (self.threads, "the thread of ", "step", ""),
            (self.stacks, "the stack of ", "step", ""),
            (self.locals, "the locals of ", "step", ""),
            (self.values, "", "value", " that the trace gives as ?"),
            (self.results, "", "result", " of the library, taken from the trace"),
            (self.lengths, "the length of ", "class file", ", which recording changes"),
            (self.nans, "the bits of ", "NaN", ", taken from the trace"),
        ];
        let counted = counted.into_iter().filter(|gap| gap.0 > 0);
        counted
            .map(|(n, before, noun, after)| format!("{before}{}{after}", count(n, noun)))
            .chain(self.others)
            .collect()
    }
}
