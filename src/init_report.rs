//! Watching the program's classes being initialized: in what order, why, and what they saw of each other too early.
//!
//! JVMS §5.5, JLS §12.4

use crate::host::Host;
use crate::jdk::report::{describe_value, printable, thread_name};
use crate::jdk::stack::{Site, is_of_program, is_program_code, is_written, sites};
use crate::jdk::{Stop, Vm};
use crate::model::classfile::{Instruction, mutf8};
use crate::model::machine::*;
use crate::model::step::{Action, next_action};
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
}

/// What a run has shown. It displays as text for a terminal.
#[derive(Default)]
pub struct InitReport {
    begun: Vec<Begun>,
    /// The places in `begun` of those that have ended, in that order.
    ended: Vec<usize>,
    open: FxHashMap<ClassId, Open>,
    cycles: FxHashSet<Vec<ClassId>>,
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
        while vm.run_watching(limit, Some(&is_watched)) == Stop::Reached && vm.steps < limit {
            let class = vm.current_task().and_then(|task| initialized_by(vm, task));
            match (class, next_action(vm)) {
                (Some(class), _) if vm.status(class) == Status::Linked => report.begin(vm, class),
                (_, Action::Execute { instruction, .. }) => report.observe(vm, instruction),
                _ => {}
            }
            vm.run_thread(vm.steps + 1, None);
            class.into_iter().for_each(|class| report.note_end(vm, class));
        }
        report
    }

    fn begin(&mut self, m: &Machine, class: ClassId) {
        let (place, depth, mut trigger) = (self.begun.len(), tasks(m).count() - 1, trigger(m, class));
        if m.thread.id != ThreadId::MAIN {
            trigger += &format!(", in thread \"{}\"", thread_name(m, m.thread.id));
        }
        self.begun.push(Begun { name: m.class(class).java_name(), depth, trigger, result: None });
        let constants = m.class(class).fields.iter().zip(&m.file(class).fields);
        let assigned = constants.filter(|(_, info)| info.constant_value.is_some()).map(|(&field, _)| field).collect();
        self.open.insert(class, Open { place, assigned, ..Open::default() });
        // A subclass with nothing to initialize, such as the body of an enum constant, sees nothing early.
        if m.class(class).methods_named(b"<clinit>").next().is_some() {
            for superclass in m.ancestry(class).skip(1) {
                self.request(m, superclass, || "as a superclass".into());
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
    fn observe(&mut self, m: &Machine, instruction: Instruction) {
        let (method, index) = m.thread.frames.top().place();
        let (site, Some((class, field))) = (Site { method, index }, needed_by(m, method, instruction)) else { return };
        self.request(m, class, || format!("for {} at {}", describe_use(m, method, instruction), site.describe(m)));
        let is_ours = m.status(class) == Status::BeingInitialized(m.thread.id);
        let (Some(field), Some(open)) = (field, self.open.get_mut(&class).filter(|_| is_ours)) else { return };
        let is_foreign = tasks(m).next_back() != Some(class);
        let is_initializer = !is_foreign && m.method(method).role == Role::ClassInitialization;
        if matches!(instruction, Instruction::Getstatic(_)) {
            open.operands.extend(is_initializer.then_some(field));
            let reads = open.reads.entry(field).or_default();
            if !open.assigned.contains(&field) && reads.iter().all(|read| read.site != site) {
                reads.push(EarlyRead { site, is_foreign, seen: describe_read(m, site, field) });
            }
            return;
        }
        open.assigned.insert(field);
        let is_initialization = is_initializer && !std::mem::take(&mut open.operands).contains(&field);
        let reads = open.reads.entry(field).or_default();
        for read in reads.extract_if(.., |read| is_initialization || (read.is_foreign && !is_foreign)) {
            self.warnings.push(format!("{}\n    before its initializer ran at {}", read.seen, site.describe(m)));
        }
        if is_initializer {
            reads.clear();
        }
    }

    /// Notes a cycle if the current thread is initializing `class` already, and has begun on another since.
    fn request(&mut self, m: &Machine, class: ClassId, how: impl FnOnce() -> String) {
        if m.status(class) != Status::BeingInitialized(m.thread.id) {
            return;
        }
        let cycle: Vec<ClassId> = tasks(m).skip_while(|&outer| outer != class).collect();
        if cycle.len() > 1 && self.cycles.insert(cycle.clone()) {
            let names: Vec<String> = cycle.iter().chain([&class]).map(|&each| m.class(each).java_name()).collect();
            let (last, first) = (&names[cycle.len() - 1], &names[0]);
            let need = format!("{last} needs {first} {}, and goes on without waiting", how());
            self.warnings.push(format!("cycle {}\n    {need}", names.join(" -> ")));
        }
    }
}

/// The class that a resolved instruction of `method` needs initialized, and the field that it uses.
fn needed_by(m: &Machine, method: MethodId, instruction: Instruction) -> Option<(ClassId, Option<Field>)> {
    use Instruction::*;
    let (Getstatic(index) | Putstatic(index) | Invokestatic(index) | New(index)) = instruction else { return None };
    match m.link_of(m.method(method).class, index) {
        Link::Field(field) => Some((field.class, Some(field))),
        Link::Method(callee) => Some((m.method(callee.method).class, None)),
        Link::Class(class) => Some((class, None)),
        _ => None,
    }
}

fn field_name(m: &Machine, field: Field) -> String {
    format!("{}.{}", m.class(field.class).java_name(), mutf8::to_string(m.field_signature(field).0))
}

fn method_name(m: &Machine, method: MethodId) -> String {
    format!("{}.{}", m.class(m.method(method).class).java_name(), mutf8::to_string(m.signature(method).0))
}

/// An instruction that needs a class, with its operand.
fn describe_use(m: &Machine, method: MethodId, instruction: Instruction) -> String {
    let link = |index| m.link_of(m.method(method).class, index);
    match instruction {
        Instruction::Getstatic(index) if let Link::Field(field) = link(index) => {
            format!("getstatic {}", field_name(m, field))
        }
        Instruction::Putstatic(index) if let Link::Field(field) = link(index) => {
            format!("putstatic {}", field_name(m, field))
        }
        Instruction::Invokestatic(index) if let Link::Method(callee) = link(index) => {
            format!("invokestatic {}", method_name(m, callee.method))
        }
        Instruction::New(index) if let Link::Class(class) = link(index) => {
            format!("new {}", m.class(class).java_name())
        }
        _ => "a method handle or dynamic constant".into(),
    }
}

/// What has made the current thread take up the task to initialize `class`.
fn trigger(m: &Machine, class: ClassId) -> String {
    let below = m.thread.frames.iter().nth(1).and_then(|view| view.task());
    if let Some(&Task::Initialize(subclass)) = below {
        let relation =
            if m.class(class).is_interface() { "superinterface with a default method" } else { "superclass" };
        return format!("{relation} of {}", m.class(subclass).java_name());
    }
    let is_written = |site: &Site| is_written(m, site.method);
    let called = sites(m, &m.thread).take_while(|site| !is_written(site)).last();
    let by_instruction = |site: Site| {
        let instruction = m.bytecode(site.method).and_then(|code| code.instructions.get(site.index as usize).copied());
        instruction.map(|instruction| describe_use(m, site.method, instruction)).unwrap_or_default()
    };
    match (called.map(|site| method_name(m, site.method)), sites(m, &m.thread).find(is_written)) {
        (None, None) => "the main class".into(),
        (None, Some(site)) => format!("{} at {}", by_instruction(site), site.describe(m)),
        (Some(called), Some(site)) => format!("a call of {called} at {}", site.describe(m)),
        (Some(called), None) => format!("a call of {called}"),
    }
}

fn describe_read(m: &Machine, site: Site, field: Field) -> String {
    let value = match (field.kind, m.get_static(field)) {
        (Kind::Boolean, Value::Int(value)) => (value != 0).to_string(),
        (_, value) => describe_value(m, value).rsplit(' ').next().unwrap_or_default().into(),
    };
    let reader =
        receiver(m).unwrap_or_else(|| tasks(m).next_back().map(|class| m.class(class).java_name()).unwrap_or_default());
    format!("{reader} reads {} as {value} at {}", field_name(m, field), site.describe(m))
}

/// The field whose initializer the innermost `<clinit>` is evaluating: the one that it assigns next, if no other
/// statement comes first.
fn receiver(m: &Machine) -> Option<String> {
    use Instruction::*;
    let site = sites(m, &m.thread).find(|site| m.method(site.method).role == Role::ClassInitialization)?;
    let (code, class) = (m.bytecode(site.method)?, m.method(site.method).class);
    let returns_nothing =
        |index| m.file(class).member_ref(index).is_some_and(|member| member.descriptor.ends_with(b")V"));
    for instruction in &code.instructions[site.index as usize..] {
        match *instruction {
            Putstatic(index) => {
                let member = m.file(class).member_ref(index)?;
                return Some(format!(
                    "{}.{}",
                    dotted(m.file(class).class_name(member.class_index)),
                    mutf8::to_string(member.name)
                ));
            }
            Invokestatic(index) | Invokevirtual(index) | Invokeinterface(index, _) if returns_nothing(index) => break,
            Pop | Pop2 | Putfield(_) | Istore(_) | Lstore(_) | Fstore(_) | Dstore(_) | Astore(_) => break,
            IstoreN(_) | LstoreN(_) | FstoreN(_) | DstoreN(_) | AstoreN(_) => break,
            _ if instruction.target().is_some() => break,
            _ => {}
        }
    }
    None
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
