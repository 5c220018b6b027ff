//! Putting together what is known of a difference.

use super::{HISTORY, Replay, place_of};
use crate::jdk::report::describe_thread;
use crate::model::classfile::Instruction;
use crate::model::machine::{Activity, Kind, ThreadId};
use crate::trace::check::judge::{Evidence, Thrown};
use crate::trace::check::output::{Divergence, is_shuffled};
use crate::trace::check::search::{self, is_held};
use crate::trace::check::{Culprit, Difference, Fit, Row, Spot, Standing, Verdict, fit};
use crate::trace::format::{Ending, Line, Outcome, Reader, Step, StepBuf, Value};
use crate::trace::observe::{Arrival, Freedom, Freedoms, Op, Pace, Track, Values, Variable};
use std::io::Read;

/// How many rows of each side a report has from the difference on.
const AFTER: usize = 6;

impl Replay<'_> {
    /// The model has not come to the step that was read last.
    pub(super) fn explain_step<R: Read>(&mut self, arrival: Arrival, trace: &mut Reader<R>) -> Verdict {
        let (kept, line) = (StepBuf::from(trace.step()), trace.line_number());
        let step = kept.get();
        let mut vm = vec![Row::step(Some(line), step)];
        while vm.len() < AFTER && vm.last().is_some_and(|row| row.instead.is_none()) {
            let row = match trace.next_line() {
                Ok(Line::Step(step)) => Row::step(None, step),
                Ok(Line::End(outcome)) => Row::instead(None, outcome),
                Err(_) => break,
            };
            vm.push(Row { line: Some(trace.line_number()), ..row });
        }
        let spots = if arrival == Arrival::Step { self.comparison.spots.clone() } else { vec![Spot::Place] };
        (arrival == Arrival::Step).then(|| self.bind_fresh(&step));
        let thread = self.threads.of(&step).filter(|_| arrival == Arrival::Blocked).unwrap_or(self.model.track.thread);
        let mut model = self.rows(arrival, thread);
        model.iter_mut().zip(&vm).for_each(|(ours, theirs)| ours.hide_unrecorded(theirs));
        let differs = |name: String, spot| {
            format!("{name} is {} on the VM, and {} on the model", vm[0].value(spot), model[0].value(spot))
        };
        let summary = match spots[0] {
            Spot::Thread => "the VM takes this step in another thread than the model".into(),
            Spot::Place => format!("the VM {}, and the model {}", vm[0].action(), model[0].action()),
            spot @ Spot::Stack(index) => differs(format!("stack[{index}]"), spot),
            spot @ Spot::Local(index) => differs(format!("locals[{index}]"), spot),
        };
        let is_caught = spots[0] == Spot::Place && self.may_be_handler(&step);
        let is_stranger = self.steps > 0 && step.thread.is_some() && self.threads.of(&step).is_none();
        let mut doubts = self.doubts(arrival, thread, spots[0]);
        if is_stranger && self.model.notes.used.contains(Freedom::Collection) {
            doubts.insert(Freedom::Collection);
        }
        if is_stranger {
            doubts = doubts | self.model.notes.lasting;
        }
        let of_value = matches!(spots[0], Spot::Stack(_) | Spot::Local(_));
        let difference = Difference { line, summary, vm, model, spots, of_value, ..Difference::default() };
        let thrown = if is_caught { Thrown::Something } else { Thrown::Nothing };
        Verdict::Differs(Box::new(self.judge(difference, thread, thrown, doubts)))
    }

    /// Whether a step is the first of a handler in one of the program's methods, for all that the model knows.
    fn may_be_handler(&self, step: &Step) -> bool {
        let m = &*self.model.vm;
        let mut methods = m.classes().flat_map(|class| m.class(class).methods());
        let named = methods.find(|&it| self.model.own(it).is_some_and(|own| Some(own.name.as_str()) == step.method));
        let handles = |code: &crate::model::classfile::Code| {
            code.exception_table.iter().any(|entry| step.pc.is_none_or(|pc| pc == entry.handler_pc))
        };
        step.stack.is_none_or(|stack| matches!(stack, [Value::Ref(_) | Value::Unknown]))
            && (step.method.is_none() || named.and_then(|method| m.code(method)).is_some_and(handles))
    }

    /// The trace has ended, and the model has not, or not so.
    pub(super) fn explain_ending(&mut self, arrival: Arrival, theirs: &Outcome, line: u64) -> Verdict {
        let thread = if self.model.notes.threaded && arrival == Arrival::Ended {
            ThreadId::MAIN
        } else {
            self.model.track.thread
        };
        let (vm, model) = (vec![Row::instead(Some(line), theirs)], self.rows(arrival, thread));
        let summary = format!("the VM {theirs}, and the model {}", model[0].action());
        let difference = Difference { line, summary, vm, model, spots: vec![Spot::Place], ..Difference::default() };
        let mut doubts = self.doubts(arrival, thread, Spot::Place);
        self.model.notes.threaded.then(|| doubts.insert(Freedom::Threads));
        let mut difference = self.judge(difference, thread, Thrown::of(theirs), doubts);
        match theirs.ending {
            Ending::Crash => difference.standing = Standing::Violation,
            Ending::Timeout => difference.standing = Standing::Doubtful(Freedom::Clock.into()),
            _ => {}
        }
        Verdict::Differs(Box::new(difference))
    }

    /// All steps agree, and the output does not. That is no difference in what the library has computed from a freedom.
    pub(super) fn explain_output(&mut self, at: &Divergence, ours: &Outcome, theirs: &Outcome, line: u64) -> Verdict {
        let model = &self.model;
        let lasting =
            self.printed.mark(at.offset).filter(|_| !self.blind).map_or(model.notes.used, |mark| mark.lasting);
        let fit = match () {
            () if self.printed.is_shared_from(at.offset) && is_shuffled(ours, theirs) => Fit::Within,
            () if lasting.is_empty() => Fit::Outside(None),
            () => {
                let base = self.start.clone().finish(2 * (model.vm.steps - self.start.vm.steps) + search::MOVE);
                fit(self.start, &base, Some(ours), theirs)
            }
        };
        let fixed = if let Fit::Outside(Some(line)) = fit { Divergence::from_line(ours, theirs, line) } else { None };
        let at = fixed.as_ref().unwrap_or(at);
        let mark = self.printed.mark(at.offset);
        let raised = mark.and_then(|mark| mark.raised.as_deref()).filter(|raised| at.is_in(&raised.exception.class));
        let doubts = match fit {
            Fit::Same | Fit::Within => {
                self.gaps.others.push(format!("what the output from line {} on has computed from {lasting}", at.line));
                return Verdict::Agrees;
            }
            Fit::Unknown if raised.is_some() => lasting.without(Freedom::Messages),
            Fit::Unknown => lasting,
            Fit::Outside(_) => Freedoms::default(),
        };
        let row = |line, text: &str| {
            vec![Row::instead(line, format!("prints {:?}", text.chars().take(200).collect::<String>()))]
        };
        let (vm, rows) = (row(Some(line), at.vm), row(None, at.model));
        let (summary, spots, in_library) = (at.to_string(), vec![Spot::Place], raised.is_none());
        let difference = Difference { line, summary, vm, model: rows, spots, in_library, ..Difference::default() };
        let culprit = raised.map_or(mark.and_then(|mark| mark.site), |raised| raised.site);
        let thrown = at.thrown_by_vm().map_or(Thrown::Nothing, Thrown::Named);
        let evidence = Evidence { raised, thrown, doubts, ..Evidence::of(self.start, model, culprit) };
        Verdict::Differs(Box::new(evidence.judge(difference)))
    }

    fn track(&self, thread: ThreadId) -> &Track {
        self.model.track_of(thread).unwrap_or(&self.model.track)
    }

    fn judge(&self, difference: Difference, thread: ThreadId, thrown: Thrown, doubts: Freedoms) -> Difference {
        let (model, track) = (&self.model, self.track(thread));
        let stored = track.did.read.and_then(|variable| self.stores[place_of(variable)].filter(|it| it.0 == variable));
        let stored = stored.filter(|_| difference.of_value && !model.notes.threaded);
        let kept = (self.steps.saturating_sub(HISTORY as u64)..self.steps).map(|n| &self.history[n as usize % HISTORY]);
        let difference = Difference {
            agreed: kept.map(|(line, step)| Row::step(Some(*line), step.get())).collect(),
            stored_by: stored.and_then(|(_, site)| Culprit::at(&model.vm, site)),
            in_library: track.in_library,
            next: Culprit::at(&model.vm, model.site()).filter(|_| model.vm.ending.is_none()),
            ..difference
        };
        // The class of an exception shows only when it leaves `main`, which may be long after it was raised.
        let is_uncaught =
            |class: &str| difference.model[0].instead.as_ref().is_some_and(|it| it.ends_with(&class.replace('/', ".")));
        let earlier = model.notes.raised.as_deref().filter(|raised| is_uncaught(&raised.exception.class));
        let (raised, culprit) = match (track.raised.as_deref(), earlier) {
            (None, Some(raised)) if matches!(thrown, Thrown::Named(_)) => (earlier, raised.site),
            (raised, _) => (raised.filter(|_| !difference.of_value || !track.in_library), track.last),
        };
        // A value from `Math` that is still in question here is too far off.
        let recent = if difference.of_value { track.recent.without(Freedom::Approximation) } else { track.recent };
        Evidence { raised, thrown, recent, doubts, ..Evidence::of(self.start, model, culprit) }.judge(difference)
    }

    /// The freedoms that may have reached the last step of `thread` unseen.
    fn doubts(&self, arrival: Arrival, thread: ThreadId, spot: Spot) -> Freedoms {
        let (notes, track) = (&self.model.notes, self.track(thread));
        let op = track.last.and_then(|site| self.model.op(site));
        let leaves_frame =
            spot == Spot::Place || track.last.is_some_and(|last| last.index + 1 != self.model.site().index);
        let meets_threads = match arrival {
            Arrival::Step => op.is_none_or(|op| track.did.read.is_some() || (op.links() && spot == Spot::Place)),
            _ => !self.is_locked_out(thread),
        };
        // A thread that the program did not start runs finalizers and cleaners, which a VM may never come to.
        let is_finalizer = op.is_none() && thread != ThreadId::MAIN && notes.used.contains(Freedom::Collection);
        let is_small = |kind| matches!(kind, Kind::Boolean | Kind::Byte | Kind::Char | Kind::Short);
        let reads_small = matches!(track.did.read, Some(Variable::Static(field)) if is_small(field.kind));
        match () {
            () if reads_small && notes.used.contains(Freedom::WideConstant) => Freedom::WideConstant.into(),
            () if is_finalizer => notes.lasting | Freedom::Collection.into(),
            () if self.blind && !self.has_shown_operands(thread) => notes.used,
            () if track.in_library && self.has_called_on_numbers() => Freedoms::default(),
            () if track.in_library || track.did.is_exposed || (notes.threaded && meets_threads) => notes.lasting,
            () if leaves_frame && notes.lasting.contains(Freedom::StackDepth) => Freedom::StackDepth.into(),
            () => Freedoms::default(),
        }
    }

    /// Whether the trace gave all that the last step of `thread` works on.
    fn has_shown_operands(&self, thread: ThreadId) -> bool {
        let (track, last) = (self.track(thread), self.history[(self.steps as usize + HISTORY - 1) % HISTORY].1.get());
        let has_operands =
            !track.did.accesses() && !track.did.throws && (last.locals.is_some() || !track.did.reads_local);
        let is_closed = |op: &Op| has_operands && !op.links();
        !track.in_library
            && (!self.model.notes.threaded || self.threads.of(&last) == Some(thread))
            && last.stack.is_some_and(|stack| !stack.contains(&Value::Unknown))
            && track.last.and_then(|site| self.model.op(site)).is_some_and(is_closed)
    }

    /// Whether `thread` needs a monitor that another was seen to hold, and cannot give up before its next line.
    fn is_locked_out(&self, thread: ThreadId) -> bool {
        let (model, m) = (&self.model, &*self.model.vm);
        let Some(Activity::Entering(object)) = m.thread_by_id(thread).map(|it| it.activity) else { return false };
        let owner = m.heap.owner(object).and_then(|owner| m.thread_by_id(owner).zip(model.track_of(owner)));
        let is_own_entry = self
            .track(thread)
            .last
            .and_then(|site| model.op(site))
            .is_some_and(|op| op.instruction == Instruction::Monitorenter || !self.track(thread).in_library);
        is_own_entry
            && owner.is_some_and(|(owner, track)| {
                is_held(model, owner.id)
                    && !track.in_library
                    && owner.locks.iter().take(track.locks).any(|it| it.object == object)
            })
    }

    /// What the model does from here on.
    fn rows(&self, mut arrival: Arrival, thread: ThreadId) -> Vec<Row> {
        let (mut model, mut objects, mut values) = (self.model.clone(), self.objects.clone(), Values::default());
        let mut rows = Vec::new();
        while arrival == Arrival::Step && rows.len() < AFTER {
            let thread = self.threads.number(model.track.thread);
            rows.push(Row { thread, ..Row::step(None, model.describe(&mut objects, &mut values)) });
            model.show();
            arrival = model.advance(Pace::Directed, search::MOVE, &objects);
        }
        match arrival {
            Arrival::Ended => rows.push(Row::instead(None, self.printed.streams.outcome(&model.vm))),
            Arrival::Blocked if rows.is_empty() => {
                let state = model.vm.thread_by_id(thread).map(|thread| describe_thread(&model.vm, thread));
                let state = state.as_ref().and_then(|state| state.lines().next()).unwrap_or("the thread has ended");
                rows.push(Row::instead(None, format!("cannot go on: {state}")));
            }
            _ => {}
        }
        rows
    }
}
