//! Watching the program's classes being initialized: in what order, why, and what they saw of each other too early.
//!
//! JVMS §5.5, JLS §12.4

use crate::host::Host;
use crate::jdk::report::{field_name, printable, show_value, thread_name};
use crate::jdk::stack::{Site, is_of_program, is_program_code, is_written};
use crate::jdk::{Stop, Vm};
use crate::model::classfile::{mutf8, opcodes::OPCODES};
use crate::model::instructions::{Invocation, Object, Variable, execute};
use crate::model::linking::Current;
use crate::model::machine::*;
use jvmspec_terms::{Event, Reading, Terms};
use rustc_hash::{FxHashMap, FxHashSet};
use std::fmt::{self, Write};

/// A class whose initialization has begun.
struct Begun {
    name: String,
    /// How many initializations it is nested in.
    depth: usize,
    trigger: String,
    /// The exception that it has failed with, or an empty text if it has succeeded.
    result: Option<String>,
}

/// A read of a static field that nothing has assigned yet. It is a fault only if the initializer does so later.
struct EarlyRead {
    site: Site,
    /// Whether the initializer of another class made it.
    is_foreign: bool,
    /// The statement that it is part of, by its place in the list of readers.
    reader: usize,
    seen: String,
}

/// An initialization in progress.
#[derive(Default)]
struct Open {
    /// Its place in the list of those begun.
    place: usize,
    assigned: FxHashSet<Field>,
    reads: FxHashMap<Field, Vec<EarlyRead>>,
    /// The fields that `<clinit>` itself has read since its last assignment. To assign one of them is an update.
    operands: FxHashSet<Field>,
    /// The place in the list of readers of the statement that `<clinit>` is at, if that has read something early.
    reader: Option<usize>,
}

/// What a run has shown. It displays as text for a terminal.
#[derive(Default)]
pub struct InitReport {
    begun: Vec<Begun>,
    /// The places in `begun` of those that have ended, in that order.
    ended: Vec<usize>,
    open: FxHashMap<ClassId, Open>,
    cycles: FxHashSet<Vec<ClassId>>,
    /// For each statement that has read something early: the field that it assigns, or else its class.
    readers: Vec<String>,
    warnings: Vec<String>,
}

/// The program's classes that the current thread has a task to initialize, the outermost first.
fn tasks(m: &Machine) -> impl DoubleEndedIterator<Item = ClassId> {
    m.thread.frames.tasks().filter_map(|task| initialized_by(m, task))
}

fn initialized_by(m: &Machine, task: &Task) -> Option<ClassId> {
    match *task {
        Task::Initialize(class) if is_of_program(m, class) && !m.class(class).hidden => Some(class),
        _ => None,
    }
}

/// Only such a task, and the program's code within one, is taken a step at a time.
fn is_watched(m: &Machine, method: MethodId) -> bool {
    m.thread.frames.has_task()
        && match m.current_task() {
            Some(task) => initialized_by(m, task).is_some(),
            None => is_program_code(m, method) && tasks(m).next().is_some(),
        }
}

impl InitReport {
    /// Runs `vm` as [`Vm::run`] does, and watches.
    pub fn run<H: Host>(vm: &mut Vm<H>) -> InitReport {
        let (mut report, limit) = (InitReport::default(), vm.platform.program.options.max_steps.unwrap_or(u64::MAX));
        let mut effects = Vec::new();
        while vm.run_watching(limit, Some(&is_watched)) == Stop::Reached && vm.steps < limit {
            let site = Site::of(vm, vm.thread.frames.top()).filter(|_| vm.thread.pending_exception.is_none());
            site.into_iter().for_each(|site| report.approach(vm, site));
            vm.step_thread(&mut effects);
            for effect in &effects {
                match (*effect, site) {
                    (Effect::Initialize(class), _) => report.begin(vm, class),
                    (Effect::Initialized(class), _) => report.note_end(vm, class),
                    (Effect::Read(Location::Static(field), value), Some(site)) => report.read(vm, site, field, value),
                    (Effect::Write(Location::Static(field), _), Some(site)) => report.write(vm, site, field),
                    _ => {}
                }
            }
        }
        report
    }

    fn begin(&mut self, m: &Machine, class: ClassId) {
        let outer: Vec<ClassId> = tasks(m).take_while(|&each| each != class).collect();
        let (place, depth, mut trigger) = (self.begun.len(), outer.len(), trigger(m, class));
        if m.thread.id != ThreadId::MAIN {
            trigger += &format!(", in thread \"{}\"", thread_name(m, m.thread.id));
        }
        self.begun.push(Begun { name: m.class(class).java_name(), depth, trigger, result: None });
        let constants = m.class(class).fields.iter().zip(&m.file(class).fields);
        let assigned = constants.filter(|(_, info)| info.constant_value.is_some()).map(|(&field, _)| field).collect();
        self.open.insert(class, Open { place, assigned, ..Open::default() });
        if m.class(class).methods_named(b"<clinit>").next().is_some() || can_come_first(m, class) {
            for superclass in m.ancestry(class).skip(1) {
                self.request(m, &outer, class, superclass, "as a superclass");
            }
        }
    }

    fn note_end(&mut self, m: &Machine, class: ClassId) {
        let result = match m.status(class) {
            Status::Initialized => String::new(),
            Status::Erroneous(exception, _) => m.class(m.heap.class_of(m.global(exception))).java_name(),
            _ => return,
        };
        if let Some(Open { place, .. }) = self.open.remove(&class) {
            self.begun[place].result = Some(result);
            self.ended.push(place);
        }
    }

    /// Looks at an instruction of the program before it is executed.
    fn approach(&mut self, m: &Machine, site: Site) {
        let (frame, method) = (m.thread.frames.top(), m.method(site.method));
        if method.role == Role::ClassInitialization && frame.operands().is_empty() {
            self.open.entry(method.class).and_modify(|open| open.reader = None);
        }
        if let (Some(last), 2..) = (tasks(m).next_back(), self.open.len())
            && let Some((class, how)) = needed_by(m, frame)
        {
            let outer: Vec<ClassId> = tasks(m).take_while(|&each| each != last).collect();
            self.request(m, &outer, last, class, &format!("for {how} at {}", site.describe(m)));
        }
    }

    fn read(&mut self, m: &Machine, site: Site, field: Field, value: Value) {
        let (Some(open), Some(last)) = (self.open.get_mut(&field.class), tasks(m).next_back()) else { return };
        let is_foreign = last != field.class;
        let is_initializer = !is_foreign && m.method(site.method).role == Role::ClassInitialization;
        open.operands.extend(is_initializer.then_some(field));
        if open.assigned.contains(&field) || open.reads.entry(field).or_default().iter().any(|read| read.site == site) {
            return;
        }
        let reader = *self.open.entry(last).or_default().reader.get_or_insert_with(|| {
            self.readers.push(m.class(last).java_name());
            self.readers.len() - 1
        });
        let seen =
            format!("reads {} as {} at {}", field_name(m, field), show_value(m, field.kind, value), site.describe(m));
        let reads = self.open.entry(field.class).or_default().reads.entry(field).or_default();
        reads.push(EarlyRead { site, is_foreign, reader, seen });
    }

    fn write(&mut self, m: &Machine, site: Site, field: Field) {
        let Method { class, role, .. } = *m.method(site.method);
        let statement = self.open.get_mut(&class).filter(|_| role == Role::ClassInitialization);
        if let Some(reader) = statement.and_then(|open| open.reader.take()) {
            self.readers[reader] = field_name(m, field);
        }
        let Some(open) = self.open.get_mut(&field.class) else { return };
        let is_foreign = tasks(m).next_back() != Some(field.class);
        let is_initializer = !is_foreign && role == Role::ClassInitialization;
        open.assigned.insert(field);
        let is_initialization = is_initializer && !std::mem::take(&mut open.operands).contains(&field);
        let reads = open.reads.entry(field).or_default();
        for read in reads.extract_if(.., |read| is_initialization || (read.is_foreign && !is_foreign)) {
            let (reader, seen, at) = (&self.readers[read.reader], read.seen, site.describe(m));
            self.warnings.push(format!("{reader} {seen}\n    before its initializer ran at {at}"));
        }
        if is_initializer {
            reads.clear();
        }
    }

    /// Notes a cycle if `last` needs a `class` that is among the `outer` ones, within which it is being initialized.
    /// Two threads that enter a cycle at different classes each wait for the other (step 2 of §5.5).
    fn request(&mut self, m: &Machine, outer: &[ClassId], last: ClassId, class: ClassId, how: &str) {
        let cycle: Vec<ClassId> = outer.iter().copied().skip_while(|&each| each != class).chain([last]).collect();
        if cycle.len() < 2
            || m.status(class) != Status::BeingInitialized(m.thread.id)
            || !self.cycles.insert(cycle.clone())
        {
            return;
        }
        let name = |&class: &ClassId| m.class(class).java_name();
        let (names, first) = (Vec::from_iter(cycle.iter().map(name)).join(" -> "), name(&class));
        let need = format!("{} needs {first} {how}, and goes on without waiting", name(&last));
        let second = cycle[1..].iter().rfind(|&&each| can_come_first(m, each)).map(name);
        let risk = second
            .map(|it| format!("\n    two threads can deadlock if one begins with {first} and the other with {it}"));
        self.warnings.push(format!("cycle {names} -> {first}\n    {need}{}", risk.unwrap_or_default()));
    }
}

/// Whether a thread can ask for `class` without running the code around it, as it cannot for an anonymous class or the
/// body of an enum constant.
fn can_come_first(m: &Machine, class: ClassId) -> bool {
    m.class(class).java_name().rsplit_once('$').is_none_or(|(_, own)| !own.starts_with(|c: char| c.is_ascii_digit()))
}

/// The class that the rule for the instruction of `frame` needs initialized, and the instruction with its operand.
fn needed_by(m: &Machine, frame: &Activation) -> Option<(ClassId, String)> {
    let ((method, pc), terms) = (frame.place(), Terms::default());
    let mut reading = Reading::new(&terms, Some(Current { m, method, pc }));
    frame.operand_values().for_each(|value| reading.push_unknown(value.type_of()));
    _ = execute(&mut reading, *m.bytecode(method)?.instructions.get(pc as usize)?);
    let class =
        reading.events.iter().find_map(|it| if let &Event::Initialize(class) = it { Some(class) } else { None })?;
    let operand = reading.events.iter().find_map(|event| match *event {
        Event::Read(Variable::Static(field), _) | Event::Write(Variable::Static(field), _) => {
            Some(field_name(m, field))
        }
        Event::Invoke(Invocation::Static(callee)) => Some(method_name(m, callee)),
        Event::Obtain(Object::Instance(class), _) => Some(m.class(class).java_name()),
        _ => None,
    });
    let opcode = m.declaration(method).0.slice(m.code(method)?.code)[usize::from(m.pc(frame)?)];
    Some((class, format!("{} {}", OPCODES[usize::from(opcode)].mnemonic, operand?)))
}

fn method_name(m: &Machine, method: MethodId) -> String {
    format!("{}.{}", m.class(m.method(method).class).java_name(), mutf8::to_string(m.signature(method).0))
}

/// What has made the current thread take up the task to initialize `class`. That task may have ended already.
fn trigger(m: &Machine, class: ClassId) -> String {
    let own = m.thread.frames.iter().position(|frame| frame.task() == Some(&Task::Initialize(class)));
    let below = m.thread.frames.iter().skip(own.map_or(0, |own| own + 1));
    if let Some(&Task::Initialize(subclass)) = below.clone().next().and_then(Activation::task) {
        let relation =
            if m.class(class).is_interface() { "superinterface with a default method" } else { "superclass" };
        return format!("{relation} of {}", m.class(subclass).java_name());
    }
    let mut calls = below.filter_map(|frame| Some((Site::of(m, frame)?, frame)));
    let called = calls.clone().take_while(|(site, _)| !is_written(m, site.method)).last();
    match (called.map(|(site, _)| method_name(m, site.method)), calls.find(|(site, _)| is_written(m, site.method))) {
        (None, None) => "the main class".into(),
        (None, Some((site, frame))) => {
            let how = needed_by(m, frame).map_or("a method handle or dynamic constant".into(), |(_, how)| how);
            format!("{how} at {}", site.describe(m))
        }
        (Some(called), Some((site, _))) => format!("a call of {called} at {}", site.describe(m)),
        (Some(called), None) => format!("a call of {called}"),
    }
}

impl fmt::Display for InitReport {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut text = String::from("The program's classes, in the order in which their initialization began:\n");
        for (number, Begun { name, depth, trigger, result }) in (1..).zip(&self.begun) {
            let result = match result.as_deref() {
                None => " (unfinished)".into(),
                Some("") => String::new(),
                Some(exception) => format!(" (failed with {exception})"),
            };
            writeln!(text, "{number:4}. {:indent$}{name}{result}: {trigger}", "", indent = 2 * depth.min(&20))?;
        }
        if !self.ended.is_sorted() {
            let names: Vec<&str> = self.ended.iter().map(|&place| &*self.begun[place].name).collect();
            writeln!(text, "It ended in this order: {}", names.join(", "))?;
        }
        self.warnings.iter().try_for_each(|warning| writeln!(text, "warning: {warning}"))?;
        f.write_str(&printable(&text))
    }
}
