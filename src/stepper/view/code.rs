//! Methods and steps.

use crate::jdk::stack::{Site, sites};
use crate::model::classfile::{OPCODES, mutf8, show_instruction};
use crate::model::machine::*;
use crate::model::step::{Action, next_action};
use crate::stepper::names::method_title;
use serde::Serialize;

/// The code of a method.
#[derive(Clone, Debug, Serialize)]
pub struct Listing {
    /// The method, as a breakpoint names it: `Tour.divide(II)I`.
    pub method: String,
    /// Its instructions.
    pub lines: Vec<Line>,
    /// Its exception table.
    pub handlers: Vec<Handler>,
}

/// An instruction.
#[derive(Clone, Debug, Serialize)]
pub struct Line {
    /// Its offset.
    pub pc: u16,
    /// Its mnemonic and operands.
    pub text: String,
    /// The line of the source that it comes from.
    pub line: Option<u16>,
}

/// An entry of an exception table.
#[derive(Clone, Debug, Serialize)]
pub struct Handler {
    /// The first offset that it covers.
    pub start: u16,
    /// The first offset that it no longer covers.
    pub end: u16,
    /// Where its code starts.
    pub handler: u16,
    /// The class that it catches, or `any`.
    pub catches: String,
}

impl Listing {
    /// The code of `method`, if it has any.
    pub fn of(m: &Machine, method: MethodId) -> Option<Listing> {
        let (code, bytecode, file) = (m.code(method)?, m.bytecode(method)?, m.declaration(method).0);
        let starts: std::collections::BTreeMap<u16, u16> = file.line_numbers(code).collect();
        let lines = bytecode.pcs.iter().enumerate().take(bytecode.instructions.len()).map(|(index, &pc)| Line {
            pc,
            text: show_instruction(file, file.slice(code.code), &bytecode, index),
            line: starts.range(..=pc).next_back().map(|(_, &line)| line),
        });
        let handlers = code.exception_table.iter().map(|entry| Handler {
            start: entry.start_pc,
            end: entry.end_pc,
            handler: entry.handler_pc,
            catches: if entry.catch_type == 0 { "any".into() } else { dotted(file.class_name(entry.catch_type)) },
        });
        let method = format!("{}{}", method_title(m, method), mutf8::to_string(m.signature(method).1));
        Some(Listing { method, lines: lines.collect(), handlers: handlers.collect() })
    }
}

/// The step that a state takes next.
#[derive(Clone, Debug, Serialize)]
pub struct StepView {
    /// How many steps come before it.
    pub step: u64,
    /// The newest method on its thread's stack, with the place in the source.
    pub place: String,
    /// The offset there.
    pub pc: Option<u16>,
    /// The instruction, or what the step does in place of one.
    pub text: String,
    /// The function of the model that defines it.
    pub rule: &'static str,
    /// The section of the JVMS.
    pub section: String,
}

impl StepView {
    /// The next step of `m`.
    pub fn of(m: &Machine) -> StepView {
        let (action, site) = (next_action(m), sites(m, &m.thread).next());
        let (method, index) = m.thread.frames.top().place();
        let text = match &action {
            Action::Execute { .. } | Action::FallOff(_) => instruction_text(m, Site { method, index }),
            Action::Continue(task) => task_text(m, task),
            Action::Construct => "make the pending exception".into(),
            Action::Unwind => "look for a handler of the pending exception".into(),
            Action::Native(_) => "run the native method".into(),
            Action::LinkToTarget(_) => "invoke the target of the method handle".into(),
            Action::Work => "give the thread its next work".into(),
        };
        let (place, rule) = (site.map_or("the machine".into(), |site| site.describe(m)), action.rule());
        let pc = site.and_then(|site| site.pc(m));
        StepView { step: m.steps, place, pc, text, rule: rule.function, section: rule.section }
    }

    /// The instruction at `site`, whichever frame of `m` is there.
    pub fn at(m: &Machine, site: Site) -> Option<StepView> {
        let (pc, code) = (site.pc(m)?, m.declaration(site.method).0.slice(m.code(site.method)?.code));
        let rule = OPCODES.get(usize::from(*code.get(usize::from(pc))?))?.page;
        let (place, text) = (site.describe(m), instruction_text(m, site));
        Some(StepView { step: m.steps, place, pc: Some(pc), text, rule, section: format!("6.5.{rule}") })
    }
}

pub(super) fn instruction_text(m: &Machine, site: Site) -> String {
    let Some((code, bytecode)) = m.code(site.method).zip(m.bytecode(site.method)) else { return String::new() };
    let file = m.declaration(site.method).0;
    show_instruction(file, file.slice(code.code), &bytecode, site.index as usize)
}

/// What a task does.
pub(super) fn task_text(m: &Machine, task: &Task) -> String {
    let name = |class: ClassId| m.class(class).java_name();
    let constant = |class, index| crate::model::classfile::show_constant(m.file(class), index);
    match task {
        Task::Load { name, .. } => format!("load {}", dotted(name)),
        Task::Derive(derivation) => format!("derive {}", dotted(derivation.file.name())),
        Task::Link(class, _) => format!("link {}", name(*class)),
        Task::Resolve(class, index) => format!("resolve {}", constant(*class, *index)),
        Task::ResolveCallSite((method, _), index) => {
            format!("resolve the call site {}", constant(m.method(*method).class, *index))
        }
        Task::DetermineNestHost(class) => format!("determine the nest host of {}", name(*class)),
        Task::Initialize(class) => format!("initialize {}", name(*class)),
        Task::Construct(exception) => format!("make a {}", dotted(exception.class.as_bytes())),
        Task::ResolveCatchType(class, index) => format!("resolve the catch type {}", constant(*class, *index)),
    }
}
