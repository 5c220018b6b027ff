//! Running cases on the model, quickly: each on a fork of a machine that has already met all that cases do.
//!
//! This only screens. It takes the lines that a case prints from `println` without running that method. A verdict comes
//! from [`diff`](crate::diff), which takes no short cut.

use super::coverage::{Coverage, Opcodes, gist};
use super::driver::{self, MARK, driver};
use super::generate::{Case, Corpus, Generator, NEWEST_VERSION};
use crate::asm::Op;
use crate::jdk::{Jdk, Stop, Vm};
use crate::launch::{Options, Program};
use crate::model::machine::{LoaderId, Machine, MethodId, Pending, Ref, Value};
use crate::model::step::{Action, next_action, return_from_native};
use crate::trace::check::has_passed_private_method;
use anyhow::{Context, Result, ensure};

/// The most steps for a generated case, which is several times what the hottest takes.
pub const MAX_STEPS: u64 = 30_000_000;

/// How many of a case's own steps towards each line are observed.
const OBSERVED: u32 = 1000;

/// How many cases run before the machine is forked. They load and link the library's classes that cases use.
const WARM_UP: u64 = 200;

/// A line that a case printed on the model, and what led up to it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Line {
    /// The text.
    pub text: String,
    /// The opcodes that were executed since the line before.
    pub opcodes: Opcodes,
    /// Anything remarkable in linking since then, without names and numbers.
    pub hint: String,
}

/// A case's run on the model.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Expected {
    /// What it printed. The last line is the class of the exception that ended it, or is empty.
    pub lines: Vec<Line>,
    /// The steps that it took.
    pub steps: u64,
}

impl Expected {
    /// The classes that the case says were thrown.
    pub fn thrown(&self) -> impl Iterator<Item = &str> {
        self.lines
            .iter()
            .map(|line| line.text.as_str())
            .filter(|text| text.ends_with("Error") || text.ends_with("Exception"))
    }

    /// Whether some class was malformed, or did not verify.
    pub fn is_refusal(&self) -> bool {
        self.thrown().any(|class| class.ends_with("VerifyError") || class.ends_with("ClassFormatError"))
    }
}

/// A machine that is about to load the driver.
pub struct Oracle {
    vm: Vm,
    /// `println` of a `String`, a `long` and an `int`.
    println: Vec<MethodId>,
}

fn is_own(m: &Machine, method: MethodId) -> bool {
    method.is_declared() && m.class(m.method(method).class).loader != LoaderId::BOOT && m.code(method).is_some()
}

impl Oracle {
    /// Boots the JDK and warms it up.
    pub fn new(jdk: &Jdk) -> Result<Oracle> {
        let mut vm = Vm::sealed(jdk, Program::from_classes(Options::default(), "Main", [("Main".into(), vec![])]))?;
        ensure!(vm.boot(), "the JDK in {} does not start on the model", jdk.home.display());
        let stream = vm.classes().map(|class| vm.class(class)).find(|class| class.name() == "java/io/PrintStream");
        let println = [&b"(Ljava/lang/String;)V"[..], b"(J)V", b"(I)V"];
        let println = println.iter().filter_map(|descriptor| stream?.declared_method(b"println", descriptor)).collect();
        let mut oracle = Oracle { vm: vm.clone(), println };
        let (generator, mut covered) = (Generator::new(jdk, 0, NEWEST_VERSION, Corpus::default()), Coverage::default());
        let numbers = u64::MAX - WARM_UP..u64::MAX;
        let mains: Vec<_> = numbers.clone().map(|number| format!("c{number}/Main")).collect();
        let first = driver("FuzzWarmUp", mains.iter().map(String::as_str).chain([driver::NAME]))?;
        vm.set_classes("FuzzWarmUp", [("FuzzWarmUp".into(), first)].into());
        oracle.follow(&mut vm, MAX_STEPS, &mut Coverage::default()).context("the model cannot start the driver")?;
        for number in numbers {
            vm.set_classes("", generator.generate(number, &covered)?.case.classes);
            oracle.follow(&mut vm, MAX_STEPS, &mut covered).context("the model cannot finish its warm-up")?;
        }
        oracle.vm = vm;
        Ok(oracle)
    }

    /// Runs a case, and adds to `covered`. There is no answer if it exits, takes too long or prints in other ways.
    pub fn run(&self, case: &Case, max_steps: u64, covered: &mut Coverage) -> Option<Expected> {
        let (mut vm, mut classes) = (self.vm.clone(), case.classes.clone());
        classes.insert(driver::NAME.into(), driver(driver::NAME, [case.main.as_str()]).ok()?);
        vm.set_classes("", classes);
        self.follow(&mut vm, MAX_STEPS, &mut Coverage::default())?;
        self.follow(&mut vm, max_steps, covered).filter(|_| vm.host.stdout().is_empty())
    }

    /// Runs to the end of the line after the driver's next mark.
    fn follow(&self, vm: &mut Vm, max_steps: u64, covered: &mut Coverage) -> Option<Expected> {
        let (start, mut lines) = (vm.steps, Vec::new());
        loop {
            let line = self.next_line(vm, start + max_steps, covered)?;
            if line.text == MARK {
                lines.push(Line { text: self.next_line(vm, start + MAX_STEPS + max_steps, covered)?.text, ..line });
                return Some(Expected { lines, steps: vm.steps - start });
            }
            lines.push(line);
        }
    }

    fn next_line(&self, vm: &mut Vm, until: u64, covered: &mut Coverage) -> Option<Line> {
        let mut observer = Observer::default();
        for observed in 0.. {
            let watch =
                |m: &Machine, method| self.println.contains(&method) || observed < OBSERVED && is_own(m, method);
            if vm.run_watching(until, Some(&watch)) != Stop::Reached || vm.steps >= until {
                return None;
            }
            if self.println.contains(&vm.thread.frames.top().method()) {
                break;
            }
            observer.observe(vm, covered);
            vm.run_until(vm.steps + 1);
        }
        let text = match vm.read(crate::model::machine::Location::Local(1)) {
            Value::Long(value) => value.to_string(),
            Value::Int(value) => value.to_string(),
            Value::Reference(text) if !text.is_null() => vm.string(text),
            _ => return None,
        };
        vm.answer(|c| return_from_native(c, Value::None))?;
        covered.opcodes.extend(observer.line.opcodes);
        (!text.contains(['\n', '\r'])).then_some(Line { text, ..observer.line })
    }
}

/// What the case's own code has done since the last line.
#[derive(Default)]
struct Observer {
    line: Line,
    /// The latest opcode at each depth of the stack, and the latest of all.
    at_depth: Vec<Option<Op>>,
    latest: Option<Op>,
    /// The identity of the latest exception.
    thrown: Option<u32>,
}

impl Observer {
    fn observe(&mut self, m: &Machine, covered: &mut Coverage) {
        let depth = m.thread.frames.depth();
        self.at_depth.resize(depth + 1, None);
        if let Action::Execute { opcode, pc, .. } = next_action(m) {
            self.latest = Op::new(opcode);
            self.at_depth[depth] = self.latest;
            self.latest.into_iter().for_each(|op| self.line.opcodes.insert(op));
            if pc == 0 && has_passed_private_method(m) {
                self.line.hint = "passes a private method".into();
            }
        } else if let Some(Pending::Thrown(exception)) = m.thread.pending_exception
            && self.thrown.replace(m.heap.identity(exception)) != self.thrown
        {
            // A class that is missing is told from one whose initializer has failed by the cause.
            let cause: Ref = m.get(exception, "cause");
            let is_missing = !cause.is_null() && m.is_a(cause, "java/lang/ClassNotFoundException");
            let class = m.class(m.heap.class_of(if is_missing { cause } else { exception })).java_name();
            let name = class.rsplit('.').next().unwrap_or_default();
            // What `athrow` throws for a monitor comes after its frame is gone.
            let op = if name == "IllegalMonitorStateException" { self.latest } else { self.at_depth[depth] };
            op.into_iter().for_each(|op| covered.note_exception(op, name));
            let message: Ref = m.get(exception, "detailMessage");
            if !message.is_null() && m.is_a(exception, "java/lang/LinkageError") {
                self.line.hint = gist(&m.string(message));
            }
        }
    }
}
