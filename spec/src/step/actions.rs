//! What the next step of a state will be, and which rule defines it. Observers ask this; a run that nobody observes
//! does not.

use crate::classfile::{Instruction, opcodes::OPCODES};
use crate::machine::*;

/// What a step does.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Action {
    /// It executes an instruction, or tries again if `retry`, after a task or a collection that it had to wait for.
    /// `opcode` is the byte at `pc`.
    Execute { method: MethodId, pc: u16, opcode: u8, instruction: Instruction, retry: bool },
    /// It finds that the `pc` has run past the last instruction.
    FallOff(MethodId),
    /// It advances a task.
    Continue(Task),
    /// It begins to make the pending exception.
    Construct,
    /// It throws the pending exception in the current frame.
    Unwind,
    /// It runs a native method.
    Native(MethodId),
    /// It runs one of the signature polymorphic methods that the machine carries out.
    LinkToTarget(MethodId),
    /// It gives a thread with no method its next work.
    Work,
}

/// A function of the model, and the section of the JVMS that it stands for.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Rule {
    /// The name of the function.
    pub function: &'static str,
    /// The section, such as `6.5.idiv`.
    pub section: String,
}

/// What the next step of the current thread does.
pub fn next_action(m: &Machine) -> Action {
    let (method, index) = (m.thread.frames.top().method(), m.thread.frames.top().pc());
    match (&m.thread.pending_exception, m.current_task(), m.code(method)) {
        (Some(Pending::Raised(_)), ..) => Action::Construct,
        (Some(Pending::Thrown(_)), ..) => Action::Unwind,
        (None, Some(task), _) => Action::Continue(task.clone()),
        (None, None, Some(code)) => {
            let decoded = m
                .bytecode(method)
                .and_then(|all| Some((*all.instructions.get(index as usize)?, all.pcs[index as usize])));
            decoded.map_or(Action::FallOff(method), |(instruction, pc)| {
                let opcode = m.declaration(method).0.slice(code.code)[usize::from(pc)];
                Action::Execute { method, pc, opcode, instruction, retry: m.thread.retrying }
            })
        }
        _ if method == MethodId::NONE => Action::Work,
        _ if m.method(method).role == Role::SignaturePolymorphic => Action::LinkToTarget(method),
        _ => Action::Native(method),
    }
}

impl Action {
    /// The rule that defines this step.
    pub fn rule(&self) -> Rule {
        let (function, section) = match self {
            Action::Execute { opcode, .. } => match OPCODES.get(usize::from(*opcode)) {
                Some(known) => return Rule { function: known.page, section: format!("6.5.{}", known.page) },
                None => ("illegal", "6.2"),
            },
            Action::FallOff(_) => ("execute_instruction", "4.9.2"),
            Action::Continue(Task::Load { .. }) => ("continue_loading", "5.3.2"),
            Action::Continue(Task::Derive(_)) => ("continue_deriving", "5.3.5"),
            Action::Continue(Task::Link(..)) => ("continue_linking", "5.4"),
            Action::Continue(Task::Resolve(..)) => ("continue_resolving", "5.4.3"),
            Action::Continue(Task::ResolveCallSite(..)) => ("continue_resolving_call_site", "5.4.3.6"),
            Action::Continue(Task::DetermineNestHost(_)) => ("continue_determining_nest_host", "5.4.4"),
            Action::Continue(Task::Initialize(_)) => ("continue_initializing", "5.5"),
            Action::Continue(Task::Construct(_)) => ("continue_constructing", "2.10"),
            Action::Continue(Task::ResolveCatchType(..)) => ("continue_resolving_catch_type", "2.10"),
            Action::Construct => ("construct", "2.10"),
            Action::Unwind => ("unwind", "2.10"),
            Action::Native(_) => ("return_from_native", "5.6"),
            Action::LinkToTarget(_) => ("link_to_target", "2.9.3"),
            Action::Work => ("step", "5.7"),
        };
        Rule { function, section: section.into() }
    }
}
