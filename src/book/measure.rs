//! Running a conformance case on the model, to see which rules fire and how each instruction ends.

use super::conditions::name_of;
use super::errors::simple;
use super::example::{Attempt, Example, Way};
use super::instruction::Page;
use super::sections::{SECTIONS, Section};
use crate::conformance::{Case, MAIN_CLASS};
use crate::jdk::{Stop, Vm, stack::is_of_program};
use crate::launch::Options;
use crate::model::classfile::{self, ClassFile, Constant, OPCODES};
use crate::model::machine::*;
use crate::model::step::{Action, Rule, next_action};
use crate::source::{Item, SOURCE};
use crate::stepper::view::Invocation;
use crate::trace::observe::Boots;
use anyhow::Result;
use bstr::ByteSlice;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

/// How many steps of a case's own methods are looked at. After that only its tasks are.
const OWN_STEPS: u32 = 5_000;

/// How many steps a case is run for, the library's included.
const ALL_STEPS: u64 = 20_000_000;

/// The most tasks that an example lists.
const TASKS: usize = 16;

/// The errors of an invocation that come from the frame that it has made. What else a method throws is its own affair.
const FROM_CALLEE: [&str; 2] = ["UnsatisfiedLinkError", "WrongMethodTypeException"];

/// What was seen of one case.
#[derive(Debug)]
pub struct Run {
    /// The case.
    pub case: Case,
    /// The bytes of its class files.
    pub size: usize,
    /// The functions that were the rule of a step or raised an exception, by [`Item::id`].
    pub fired: BTreeSet<usize>,
    /// Each function that raised an exception, with the simple name of its class.
    pub raised: BTreeSet<(usize, String)>,
    /// The sections whose rule it was seen to reach.
    pub sections: BTreeSet<Section>,
    /// An example of each way in which each of its instructions ended: the first ordinary one, or else the first.
    pub examples: Vec<Example>,
}

impl Run {
    /// Runs `case`.
    pub fn of(boots: &Boots, case: Case) -> Result<Run> {
        let mut observer = Observer::default();
        case.classes().into_values().for_each(|bytes| observer.check_format(bytes));
        observer.run(boots, &case)?;
        Ok(observer.finish(case))
    }

    /// Runs the case again. Gives each instruction whose [number](Example::number) is in `range`, and the last state.
    pub fn replay(&self, boots: &Boots, range: Range<u32>) -> Result<(Vec<Example>, Vm)> {
        let mut observer = Observer { every: Some(range), ..Observer::default() };
        let vm = observer.run(boots, &self.case)?;
        // An instruction that needs an initializer to run ends after the initializer's instructions.
        observer.examples.sort_by_key(|example| example.number);
        Ok((observer.examples, vm))
    }

    /// An instruction of it that ends with the exception of this simple name.
    pub fn throwing(&self, name: &str) -> Option<&Example> {
        self.examples.iter().find(|example| example.way.exception() == Some(name))
    }

    /// Whether the header of the case says that it tests `section`.
    pub fn claims(&self, section: Section) -> bool {
        self.case.header.sections.iter().any(|citation| section.is(citation))
    }
}

/// A frame: its thread and depth.
type Place = (ThreadId, usize);

fn place(m: &Machine) -> Place {
    (m.thread.id, m.thread.frames.depth())
}

fn raiser(exception: &Exception) -> Option<&'static Item> {
    exception.raised_at.0.and_then(|at| SOURCE.at(at.file(), at.line() as usize))
}

#[derive(Default)]
struct Observer {
    own_steps: u32,
    /// The instructions that are all wanted as examples, if not just one of each way.
    every: Option<Range<u32>>,
    rules: BTreeSet<Rule>,
    /// The pages of the instructions that have got to the end of their rule.
    completed: BTreeSet<&'static str>,
    raised: BTreeSet<(usize, String)>,
    sections: BTreeSet<Section>,
    examples: Vec<Example>,
    /// The latest instruction of each of the program's frames.
    attempts: BTreeMap<Place, Attempt>,
    /// The frame of the main method, once it has begun.
    main: Option<Place>,
    /// The frame of the latest instruction of all.
    latest: Option<Place>,
    /// The function that last raised an exception of each class.
    raisers: BTreeMap<String, Option<&'static Item>>,
    /// The identities of the exceptions that have reached the program's code.
    thrown: BTreeSet<u32>,
}

impl Observer {
    fn run(&mut self, boots: &Boots, case: &Case) -> Result<Vm> {
        let (mut vm, classes) = (boots.start(&case.program(Options::default()))?.vm, case.classes());
        let end = vm.steps + ALL_STEPS;
        let names = |word| classes.values().any(|bytes| bytes.contains_str(word));
        let has_threads = names("java/lang/Thread") || names("java/util/concurrent");
        // The launcher and the class path take most of the steps of a small case, and few cases are about them.
        if !names("ClassLoader") && !names("getResource") && !case.name.starts_with("loading/") {
            vm.set_classes(MAIN_CLASS, classes.clone());
        }
        loop {
            let stepwise = self.own_steps < OWN_STEPS;
            let is_own = |m: &Machine, it: MethodId| it.is_declared() && is_of_program(m, m.method(it).class);
            let watch = |m: &Machine, method| method == MethodId::TASK || (stepwise && is_own(m, method));
            if vm.run_watching(end, Some(&watch)) != Stop::Reached || vm.steps >= end {
                break;
            }
            let (action, earlier) = (next_action(&vm), place(&vm));
            self.before(vm.state(), &action);
            vm.run_thread(vm.steps + 1, None);
            self.after(&vm, &action, earlier);
            let is_past_main = self.main.is_some_and(|main| place(&vm) < main && vm.thread.id == main.0)
                && !vm.thread.frames.has_task();
            if is_past_main && !has_threads && !matches!(vm.thread.pending_exception, Some(Pending::Raised(_))) {
                break;
            }
        }
        Ok(vm)
    }

    fn note(&mut self, number: &str) {
        self.sections.extend(Section::find("JVMS", number));
    }

    /// Notes the section whose rule refuses a class file, or else those of the structures that it has.
    fn check_format(&mut self, bytes: Vec<u8>) {
        self.note("4.8");
        let file = match ClassFile::parse(bytes, classfile::Options::default()) {
            Ok(file) => file,
            Err(error) => return self.note(error.section),
        };
        self.note("4.1");
        for (number, count) in [("4.5", file.fields.len()), ("4.6", file.methods.len())] {
            (count > 0).then(|| self.note(number));
        }
        let code = file.methods.iter().filter_map(|method| Some(method.code.as_ref()?.attributes));
        let members = file.fields.iter().map(|it| it.attributes).chain(file.methods.iter().map(|it| it.attributes));
        let attributes = members.chain(code).chain([file.attributes]).flat_map(|table| table.entries(file.bytes()));
        let attributes = attributes.map(|(name, _)| format!("The {} Attribute", file.utf8(name)));
        let constants = file.constant_pool.iter().map(|constant| format!("CONSTANT_{}_info", constant.kind()));
        for heading in attributes.chain(constants).collect::<BTreeSet<_>>() {
            self.sections.extend(SECTIONS.iter().find(|section| section.title.contains(&heading)));
        }
    }

    fn before(&mut self, s: &State, action: &Action) {
        if let Action::Continue(task) = action {
            return self.before_task(s, task, action);
        }
        self.own_steps += 1;
        self.rules.insert(action.rule());
        match (action, &s.thread.pending_exception) {
            (&Action::Execute { method, opcode, retry, .. }, _) => {
                self.main = self.main.or_else(|| (s.signature(method).0 == "main").then(|| place(s)));
                self.latest = Some(place(s));
                match self.attempts.get_mut(&place(s)).filter(|_| retry) {
                    Some(attempt) => attempt.latest = s.clone(),
                    None => {
                        let (first, latest, number) = (s.clone(), s.clone(), self.own_steps);
                        self.attempts.insert(
                            place(s),
                            Attempt { opcode, number, first, latest, tasks: vec![], completed: false },
                        );
                    }
                }
            }
            (_, &Some(Pending::Thrown(exception))) if s.code(s.thread.frames.top().method()).is_some() => {
                let is_new = self.thrown.insert(s.heap.identity(exception));
                let name = simple(&s.class(s.heap.class_of(exception)).java_name()).to_owned();
                let Some(attempt) = self.attempts.get_mut(&place(s)) else { return };
                let was_completed = std::mem::replace(&mut attempt.completed, true);
                if is_new && (!was_completed || FROM_CALLEE.contains(&&*name)) {
                    let raised_by = self.raisers.get(&name).copied().flatten();
                    self.record(place(s), Way::Meets(name), s, raised_by);
                }
            }
            _ => {}
        }
    }

    /// A task counts if it is about a class of the program, or makes an exception that the model has raised.
    fn before_task(&mut self, m: &Machine, task: &Task, action: &Action) {
        let is_own = match *task {
            Task::Construct(ref exception) => return self.note_raised(exception, action),
            Task::Load { loader, .. } => loader != LoaderId::BOOT,
            Task::Derive(ref derivation) => derivation.loader != LoaderId::BOOT,
            Task::ResolveCallSite((method, _), _) => is_of_program(m, m.method(method).class),
            Task::Link(class, _)
            | Task::Resolve(class, _)
            | Task::DetermineNestHost(class)
            | Task::Initialize(class)
            | Task::ResolveCatchType(class, _) => is_of_program(m, class),
        };
        if !is_own {
            return;
        }
        self.rules.insert(action.rule());
        match *task {
            Task::Link(class, _) if m.class(class).file.is_some() => {
                let strategy = if m.file(class).major_version < 50 { "4.10.2" } else { "4.10.1" };
                ["5.4.1", strategy].into_iter().for_each(|number| self.note(number));
            }
            Task::Resolve(class, index) => self.note(match m.file(class).constant(index) {
                Constant::Class(_) => "5.4.3.1",
                Constant::Fieldref(..) => "5.4.3.2",
                Constant::Methodref(..) => "5.4.3.3",
                Constant::InterfaceMethodref(..) => "5.4.3.4",
                Constant::MethodType(_) | Constant::MethodHandle(..) => "5.4.3.5",
                Constant::Dynamic(..) => "5.4.3.6",
                _ => "5.1",
            }),
            _ => {}
        }
        let waiting = self.attempts.range_mut((m.thread.id, 0)..place(m)).map(|(_, attempt)| attempt);
        for attempt in waiting.filter(|attempt| !attempt.completed && attempt.tasks.len() < TASKS) {
            let text = Invocation::of(m, 0, m.thread.frames.top()).title;
            attempt.tasks.extend((!attempt.tasks.contains(&text)).then_some(text));
        }
    }

    fn note_raised(&mut self, exception: &Exception, action: &Action) {
        let (name, raised_by) = (simple(&exception.class).to_owned(), raiser(exception));
        if let Some(item) = raised_by {
            self.rules.insert(action.rule());
            self.raised.insert((item.id, name.clone()));
        }
        exception.reason.0.iter().filter_map(|reason| reason.section()).for_each(|number| self.note(number));
        self.raisers.insert(name, raised_by);
    }

    fn after(&mut self, m: &Machine, action: &Action, earlier: Place) {
        let Some(attempt) = self.attempts.get_mut(&earlier).filter(|_| self.latest == Some(earlier)) else { return };
        let throws = OPCODES[usize::from(attempt.opcode)].page == "athrow";
        let is_its_step = matches!(action, Action::Execute { .. }) || (throws && *action == Action::Unwind);
        if !is_its_step {
            return;
        }
        let (then, now) = (attempt.first.thread.frames.top(), m.thread.frames.top());
        let way = match &m.thread.pending_exception {
            Some(Pending::Raised(exception)) => {
                let reason = exception.reason.0.as_ref().map_or(String::new(), |reason| name_of(reason));
                self.record(earlier, Way::Raises(simple(&exception.class).into(), reason), m, raiser(exception));
                self.attempts.remove(&earlier);
                return;
            }
            _ if *action == Action::Unwind || m.ending.is_some() => return,
            &Some(Pending::Thrown(exception)) if throws => {
                self.thrown.insert(m.heap.identity(exception));
                Way::Completes
            }
            Some(Pending::Thrown(_)) => return,
            None if m.thread.retrying || (now.method() == MethodId::TASK && place(m) > earlier) => return,
            None if m.thread.activity != Activity::Runnable => Way::Waits,
            None if place(m) == earlier && now.pc() != then.pc() + 1 => Way::Jumps,
            None => Way::Completes,
        };
        attempt.completed = true;
        self.completed.insert(OPCODES[usize::from(attempt.opcode)].page);
        // A return to the machine itself shows nothing.
        if now.method().is_declared() && (place(m) >= earlier || is_of_program(m, m.current_class())) {
            self.record(earlier, way, m, None);
        }
    }

    fn record(&mut self, place: Place, way: Way, now: &Machine, raised_by: Option<&'static Item>) {
        let attempt = &self.attempts[&place];
        let page = OPCODES[usize::from(attempt.opcode)].page;
        let same = self.examples.iter().position(|example| example.page == page && example.way == way);
        match (&self.every, same) {
            (Some(range), _) if !range.contains(&attempt.number) => {}
            (Some(_), _) | (_, None) => self.examples.push(Example::new(attempt, way, now, raised_by)),
            (_, Some(same)) if self.examples[same].is_ordinary || !attempt.is_ordinary() => {}
            (_, Some(same)) => self.examples[same] = Example::new(attempt, way, now, raised_by),
        }
    }

    fn finish(self, case: Case) -> Run {
        let Observer { rules, completed, raised, mut sections, examples, .. } = self;
        let size = case.classes().values().map(Vec::len).sum();
        let rules = rules.iter().filter_map(|rule| Some(SOURCE.rule(rule.function, &rule.section)?.id));
        let fired: BTreeSet<_> = rules.chain(raised.iter().map(|it| it.0)).collect();
        for item in fired.iter().map(|&id| &SOURCE.items[id]) {
            // What else an instruction cites, it has reached only if it got to its end. And a procedure that several
            // instructions share says nothing of which one ran.
            let has_stopped_short =
                Page::find(item.name).is_some_and(|it| it.rule == item && !completed.contains(it.name));
            let is_reached = |section: &Section| section.page().map_or(!has_stopped_short, |page| page == item.name);
            sections.extend(item.doc.citations.iter().filter_map(|it| Section::cited(it)).filter(is_reached));
        }
        let within = sections.iter().flat_map(|&section| std::iter::successors(Some(section), Section::parent));
        Run { case, size, fired, raised, sections: within.collect(), examples }
    }
}
