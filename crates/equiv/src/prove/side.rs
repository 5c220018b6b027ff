//! Running one version on formulas. What an instruction does comes from its rule.

use super::path::*;
use super::{Callees, Failure, Notes, Oracle, Proving, Strategy, too_large};
use crate::graph::*;
use crate::version::Version;
use jvmspec_model::classfile::{Bytecode, Constant, Instruction};
use jvmspec_model::instructions::execute;
use jvmspec_model::linking::Current;
use jvmspec_model::machine::primitives::{Binary, Sort};
use jvmspec_model::machine::words::Operand;
use jvmspec_model::machine::{Abrupt, Link, Machine, MethodId, Type};
use jvmspec_terms::{Event, Form, Reading, Term, Terms};
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

/// The most instructions that one version may take in one attempt.
const MOST_STEPS: u32 = 60_000;

/// The unknowns of a rule that stand for nodes have their numbers. Those that it makes itself begin here.
const FIRST_OWN: u32 = 1 << 30;

/// What one attempt has learnt of one version.
#[derive(Default)]
pub struct Knowledge {
    /// The descriptor of the type of each unknown, literal and new object, and of what each field holds.
    pub declared: FxHashMap<Op, String>,
    /// The objects that stand for a `StringBuilder` in a concatenation, and where each was constructed.
    pub builders: FxHashMap<Op, (MethodId, u32)>,
    /// The conditions of the jumps that were taken last.
    pub conditions: Vec<Id>,
    /// Whether a path has been dropped that would have gone round a loop again.
    pub is_cut_short: bool,
    code: FxHashMap<MethodId, Rc<Code>>,
    steps: u32,
}

struct Code {
    bytecode: triomphe::Arc<Bytecode>,
    /// Each handler: the instructions that it covers, its first, and its catch type.
    handlers: Vec<(std::ops::Range<u32>, u32, u16)>,
    /// Some instructions, of which every cycle has one.
    heads: FxHashSet<u32>,
}

pub struct Side<'a> {
    pub graph: &'a mut Graph,
    pub version: &'a mut Version,
    pub side: usize,
    pub callees: &'a Callees,
    pub strategy: Strategy,
    pub oracle: &'a mut Oracle,
    pub notes: &'a mut Notes,
    pub knowledge: &'a mut Knowledge,
    /// The time of the objects that it makes.
    pub time: u32,
    pub initialized: &'a BTreeSet<String>,
    /// The paths that go on, and after them those that have come to a loop.
    pub queue: BTreeMap<(bool, Position), Path>,
    pub stops: Vec<(Path, Stop)>,
}

/// The nodes of the unknowns that a rule has made.
pub type Results = Vec<Id>;

impl Side<'_> {
    /// Runs `paths` until each has stopped.
    pub fn advance(mut self, paths: Vec<Path>) -> Proving<Vec<(Path, Stop)>> {
        self.knowledge.conditions.clear();
        paths.into_iter().try_for_each(|path| self.go_on(path))?;
        while let Some(((is_at_loop, _), mut path)) = self.queue.pop_first() {
            self.knowledge.steps += 1;
            if self.knowledge.steps > MOST_STEPS || self.graph.is_spent() {
                return Err(too_large());
            }
            let value = path.top().stack.first().map(|slot| slot.word);
            match (path.top().pc, value) {
                _ if is_at_loop => self.stops.push((path, Stop::Loop)),
                (RETURNED, _) => self.stops.push((path, Stop::Return(value))),
                (THROWN, Some(exception)) => self.stops.push((path, Stop::Throw(exception))),
                _ => self.step(Path { is_leaving: false, ..path })?,
            }
        }
        Ok(self.stops)
    }

    /// Queues `path`, as one with any other at the same place.
    pub fn go_on(&mut self, mut path: Path) -> Proving {
        let (method, pc) = (path.top().method, path.top().pc);
        let is_at_head = !path.is_leaving && self.code(method).heads.contains(&pc);
        self.notes.has_loop |= is_at_head;
        if path.guard == FALSE || is_at_head && !self.may_begin_round(&mut path) {
            return Ok(());
        }
        let key = (is_at_head && self.strategy.rounds.is_none(), path.position());
        if let Some(other) = self.queue.remove(&key) {
            self.merge(&mut path, &other)?;
        }
        self.queue.insert(key, path);
        Ok(())
    }

    fn may_begin_round(&mut self, path: &mut Path) -> bool {
        let Some(most) = self.strategy.rounds.filter(|_| path.guard != path.rounds.1) else { return true };
        path.rounds = (path.rounds.0 + 1, path.guard);
        if self.oracle.rules_out(self.graph, path.guard) {
            return false;
        }
        self.knowledge.is_cut_short |= path.rounds.0 > most;
        path.rounds.0 <= most
    }

    /// Makes `path` stand for `other` too, which is at the same place for other inputs.
    pub fn merge(&mut self, path: &mut Path, other: &Path) -> Proving {
        let guard = self.graph.or(path.guard, other.guard);
        let condition = self.graph.within(path.guard, guard);
        if path.slots().count() != other.slots().count() {
            return Err(Failure::Unsupported("the operand stack has no fixed depth".into()));
        }
        for (slot, theirs) in path.slots_mut().zip(other.slots()).filter(|(ours, theirs)| *ours != *theirs) {
            [slot.word, theirs.word].into_iter().try_for_each(|word| self.is_no_builder(word))?;
            let is_usable = slot.of == theirs.of;
            *slot = if is_usable {
                Slot { word: self.graph.select(condition, slot.word, theirs.word), ..*slot }
            } else {
                EMPTY
            };
        }
        for &class in &other.made {
            let [ours, theirs] = [&path.made, &other.made].map(|made| made.iter().filter(|&&it| it == class).count());
            path.made.extend((ours < theirs).then_some(class));
        }
        (path.guard, path.heap) = (guard, self.graph.select(condition, path.heap, other.heap));
        path.rounds = path.rounds.max(other.rounds);
        Ok(())
    }

    fn code(&mut self, method: MethodId) -> Rc<Code> {
        let m = self.version.m();
        let decode = || {
            let bytecode = m.bytecode(method).unwrap_or_default();
            let index = |pc| bytecode.index_of(pc).unwrap_or(bytecode.pcs.len()) as u32;
            let table = m.code(method).iter().flat_map(|code| &code.exception_table).copied().collect::<Vec<_>>();
            let handlers =
                table.iter().map(|it| (index(it.start_pc)..index(it.end_pc), index(it.handler_pc), it.catch_type));
            let mut code = Code { handlers: handlers.collect(), bytecode, heads: FxHashSet::default() };
            code.find_heads();
            Rc::new(code)
        };
        self.knowledge.code.entry(method).or_insert_with(decode).clone()
    }

    pub fn resolve(&mut self, method: MethodId, index: u16) -> Proving<Link> {
        let class = self.version.m().method(method).class;
        if let Constant::MethodHandle(..) | Constant::MethodType(_) | Constant::Dynamic(..) =
            self.version.m().file(class).constant(index)
        {
            return Err(Failure::Unsupported("it loads a method handle, method type or dynamic constant".into()));
        }
        self.version.resolve(class, index).map_err(|error| Failure::Unsupported(format!("it does not link: {error}")))
    }

    /// Applies the rule of the instruction that `path` is at.
    fn step(&mut self, mut path: Path) -> Proving {
        let Frame { method, pc, .. } = *path.top();
        let instruction = self.code(method).bytecode.instructions[pc as usize];
        match (instruction, instruction.constant()) {
            (Instruction::Invokedynamic(index), _) => return self.invoke_dynamic(path, index),
            (_, Some(index)) => _ = self.resolve(method, index)?,
            _ => {}
        }
        let (terms, state) = (Terms::default(), self.version.linker.vm.state().clone());
        let (events, stack) = Self::read_rule(&terms, &state, path.top(), instruction)?;
        let (mut results, mut next) = (Results::new(), Some(pc + 1));
        // What the rule pops is gone, but an invocation has yet to take its arguments.
        let before = path.top().stack.clone();
        let kept = before.iter().zip(&stack).take_while(|(old, new)| Some(old.word) == node_of(new.word)).count();
        let moved =
            before[kept..].iter().map(|slot| slot.word).chain(stack[kept..].iter().filter_map(|it| node_of(it.word)));
        moved.into_iter().try_for_each(|word| self.is_no_builder(word))?;
        for event in events {
            match event {
                // The code has been verified.
                Event::Require { .. } => {}
                Event::Raise { condition, class, .. } => {
                    let condition = self.value(condition, &results);
                    self.raise_if(&mut path, condition, class)?;
                }
                Event::SetLocal(index, value) => path.top().set_local(index, self.slot(value, &results)),
                Event::Jump(condition, target) => {
                    let condition = self.value(condition, &results);
                    self.knowledge.conditions.push(condition);
                    self.jump_if(&mut path, condition, target.0, &before[..stack.len().min(kept)], &stack[kept..])?;
                }
                Event::Switch { key, cases, default } => {
                    let key = self.value(key, &results);
                    for (case, target) in cases {
                        let case = self.graph.constant(Sort::Int, case.cast_unsigned().into());
                        let condition = self.graph.binary(Binary::Equal, key, case);
                        self.jump_if(&mut path, condition, target.0, &before[..kept], &[])?;
                    }
                    next = Some(default.0);
                }
                Event::Throw(exception) => {
                    let exception = self.value(exception, &results);
                    return self
                        .throw(path, exception)
                        .and_then(|paths| paths.into_iter().try_for_each(|it| self.go_on(it)));
                }
                Event::Complete(result) => {
                    let result = result.map(|result| self.slot(result, &results));
                    return self.complete(path, result);
                }
                Event::Invoke(invocation) => return self.invoke(path, invocation),
                Event::Unresolved(_) | Event::JumpToAddress(_) => {
                    return Err(Failure::Unsupported("it has a subroutine".into()));
                }
                event => {
                    let Some(action) = self.use_object(&mut path, event, &mut results)? else { continue };
                    if action.then == Then::Next {
                        path.top().stack.truncate(kept);
                    }
                    self.stops.push((path, Stop::Action(action)));
                    return Ok(());
                }
            }
            if path.guard == FALSE {
                next = None;
                break;
            }
        }
        let Some(next) = next else { return Ok(()) };
        (path.top().stack, path.top().pc) = (stack.into_iter().map(|it| self.slot(it, &results)).collect(), next);
        self.go_on(path)
    }

    /// What the rule asks for in `frame`, and the operand stack that it leaves.
    fn read_rule<'t>(
        terms: &'t Terms,
        m: &'t Machine,
        frame: &Frame,
        instruction: Instruction,
    ) -> Proving<(Vec<Event<'t>>, Vec<Operand<Term<'t>>>)> {
        let term = |slot: &Slot| Operand { of: slot.of, word: terms.variable(slot.of.sort(), slot.word.0) };
        let mut reading = Reading::new(terms, Some(Current { m, method: frame.method, pc: frame.pc }));
        (reading.stack, reading.locals) =
            (frame.stack.iter().map(term).collect(), frame.locals.iter().map(term).collect());
        // Only conditions that verification has ensured ask which object this is.
        reading.uninitialized_this = (instruction != Instruction::Return).then(|| terms.variable(Sort::Name, NULL.0));
        reading.next_variable = FIRST_OWN;
        match execute(&mut reading, instruction).map(drop).map_err(|abrupt| *abrupt) {
            Ok(()) => Ok((reading.events, reading.stack)),
            Err(Abrupt::Raise(error)) => Err(Failure::Unsupported(format!("it does not link: {}", error.class))),
            Err(_) => Err(Failure::Open("a variable has no fixed type".into(), None)),
        }
    }

    pub fn value(&mut self, term: Term, results: &Results) -> Id {
        let parts: Vec<Id> = term.parts().map(|part| self.value(part, results)).collect();
        match term.form() {
            Form::Variable(_, number) => number.checked_sub(FIRST_OWN).map_or(Id(number), |own| results[own as usize]),
            Form::Answer(question, ..) => self.answer(question, parts[0], parts[1]),
            form => self.graph.of_form(form, &parts),
        }
    }

    pub fn slot(&mut self, operand: Operand<Term>, results: &Results) -> Slot {
        Slot { of: operand.of, word: self.value(operand.word, results) }
    }

    /// Takes from `path` the inputs for which `condition` holds, and gives the path for those, if there are any.
    pub fn split(&mut self, path: &mut Path, condition: Id) -> Option<Path> {
        let guard = self.graph.and(path.guard, condition);
        path.guard = self.graph.without(path.guard, condition);
        (guard != FALSE).then(|| Path { guard, ..path.clone() })
    }

    fn jump_if(
        &mut self,
        path: &mut Path,
        condition: Id,
        target: u32,
        kept: &[Slot],
        pushed: &[Operand<Term>],
    ) -> Proving {
        let Some(mut taken) = self.split(path, condition) else { return Ok(()) };
        let pushed = pushed.iter().map(|&it| self.slot(it, &Results::new()));
        (taken.top().pc, taken.top().stack) = (target, kept.iter().copied().chain(pushed).collect());
        self.go_on(taken)
    }

    fn complete(&mut self, mut path: Path, result: Option<Slot>) -> Proving {
        if path.frames.len() == 1 {
            path.end(RETURNED, result);
            return self.go_on(path);
        }
        path.frames.pop();
        self.finish(path, result)
    }

    /// Ends an invocation, whose arguments are gone.
    pub fn finish(&mut self, mut path: Path, result: Option<Slot>) -> Proving {
        path.top().stack.extend(result.into_iter().flat_map(slots));
        path.top().pc += 1;
        self.go_on(path)
    }

    /// The paths after an action, which has `thrown` an exception unless that is `null`.
    pub fn resume(&mut self, mut path: Path, action: &Action, result: Option<Slot>, thrown: Id) -> Proving<Vec<Path>> {
        let completes = self.graph.same(thrown, NULL);
        let completed = self.split(&mut path, completes).map(|mut path| {
            match (action.then, result) {
                (Then::Next, _) => path.top().stack.extend(result.into_iter().flat_map(slots)),
                (Then::Retry(Some(place)), Some(result)) => path.top().stack[place] = result,
                (Then::Retry(_), _) => {}
            }
            path.top().pc += u32::from(action.then == Then::Next);
            Path { is_leaving: action.then != Then::Next, ..path }
        });
        Ok(self.throw(path, thrown)?.into_iter().chain(completed).collect())
    }

    /// The paths to the handlers of `exception`, and out of the method.
    ///
    /// JVMS §2.10
    pub fn throw(&mut self, mut path: Path, exception: Id) -> Proving<Vec<Path>> {
        let mut paths = Vec::new();
        while path.guard != FALSE {
            let Frame { method, pc, .. } = *path.top();
            for (_, handler, catch_type) in self.code(method).handlers.iter().filter(|it| it.0.contains(&pc)) {
                let catches = match Some(*catch_type).filter(|&index| index != 0).map(|it| self.resolve(method, it)) {
                    Some(Ok(Link::Class(class))) => self.is_instance(exception, class),
                    Some(Err(failure)) => return Err(failure),
                    _ => TRUE,
                };
                paths.extend(self.split(&mut path, catches).map(|mut caught| {
                    (caught.top().pc, caught.top().stack) =
                        (*handler, vec![Slot { of: Type::Reference, word: exception }]);
                    caught
                }));
            }
            if path.frames.len() == 1 {
                path.end(THROWN, Some(Slot { of: Type::Reference, word: self.as_seen_outside(exception) }));
                paths.push(path);
                break;
            }
            path.frames.pop();
        }
        Ok(paths)
    }
}

/// The node that an operand of a rule stands for, if it is one that the rule was given.
fn node_of(term: Term) -> Option<Id> {
    match term.form() {
        Form::Variable(_, number) if number < FIRST_OWN => Some(Id(number)),
        _ => None,
    }
}

impl Code {
    /// The heads are the instructions that a depth-first search comes back to.
    fn find_heads(&mut self) {
        let count = self.bytecode.instructions.len();
        let (mut seen, mut is_open, mut rest) = (vec![false; count], vec![false; count], vec![(0, false)]);
        while let Some((pc, is_done)) = rest.pop() {
            match seen.get(pc as usize) {
                None => {}
                Some(true) if is_done => is_open[pc as usize] = false,
                Some(true) => self.heads.extend(is_open[pc as usize].then_some(pc)),
                Some(false) => {
                    (seen[pc as usize], is_open[pc as usize]) = (true, true);
                    rest.push((pc, true));
                    rest.extend(self.successors(pc).into_iter().map(|next| (next, false)));
                }
            }
        }
    }

    /// Where execution may go from `pc`. A cycle that this missed would spend the steps, and so prove nothing.
    fn successors(&self, pc: u32) -> Vec<u32> {
        use Instruction::*;
        let instruction = self.bytecode.instructions[pc as usize];
        let mut next = Vec::from_iter(self.handlers.iter().filter(|it| it.0.contains(&pc)).map(|it| it.1));
        next.extend(instruction.target().map(|target| target.0));
        match instruction {
            Tableswitch(table) | Lookupswitch(table) => {
                let switch = &self.bytecode.switches[usize::from(table)];
                next.extend(switch.targets.iter().chain([&switch.default]).map(|target| target.0));
            }
            Goto(_) | GotoW(_) | Athrow | Ireturn | Lreturn | Freturn | Dreturn | Areturn | Return => {}
            _ => next.push(pc + 1),
        }
        next
    }
}
