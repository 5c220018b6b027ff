//! The form in which code is kept for running: each instruction with the function that executes it.
//!
//! At first that is the function of its rule. A method that is found to be hot gets [shortcuts](super::shortcuts). An
//! instruction that links gets its own once its rule has succeeded, since resolution and initialization are never
//! undone. None of this shows in any state.

use super::dispatch::rule_for;
use super::fetch::{Handler, Run, pause};
use super::fusion::{LONGEST, fuse, singly};
use super::shortcuts::{Prepared, Shortcut, links, prepare, prepare_linked};
use crate::classfile::{Bytecode, Instruction};
use crate::machine::storage::Sparse;
use crate::machine::{Frame, Machine, MethodId, State};
use triomphe::{Arc, ThinArc};

/// The code of the methods that have run.
pub(crate) type Decoded = Sparse<Option<Threaded>, 128>;

/// The code of one method. After its instructions comes one more [`Op`], which ends a chain.
pub(crate) type Threaded = ThinArc<Heading, Op>;

#[derive(Clone, Debug)]
pub(crate) struct Heading {
    bytecode: Arc<Bytecode>,
    /// Of a hot method: the shortcut of each instruction.
    shortcuts: Vec<Shortcut>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Op {
    pub(super) handler: Handler,
    pub(super) instruction: Instruction,
    /// What its shortcut needs to know.
    pub(super) operands: [u32; 2],
}

/// The code of `method`, if that has run.
#[inline(always)]
pub(crate) fn of(decoded: &Decoded, method: MethodId) -> Option<&Threaded> {
    decoded.get(method.0 as usize)?.as_ref()
}

#[inline(always)]
pub(crate) fn bytecode(code: &Threaded) -> &Arc<Bytecode> {
    &code.header.header.bytecode
}

/// Keeps `bytecode` as the code of `method`.
pub(super) fn install(m: &mut Machine, method: MethodId, bytecode: Arc<Bytecode>) {
    let op = |index| match bytecode.instructions.get(index) {
        Some(&instruction) => Op { handler: rule_for(&instruction), instruction, operands: [0; 2] },
        None => Op { handler: |s, _, _| pause(s), instruction: Instruction::Nop, operands: [0; 2] },
    };
    let heading = Heading { bytecode: bytecode.clone(), shortcuts: Vec::new() };
    let code = ThinArc::from_header_and_iter(heading, (0..bytecode.instructions.len() + 1).map(op));
    m.method_area.code.0.set(method.0 as usize, Some(code));
}

/// Whether the current method has run, and has no shortcuts.
#[inline]
pub(super) fn is_cold(m: &Machine) -> bool {
    of(&m.method_area.code.0, m.thread.stack.frame.method).is_some_and(|code| code.header.header.shortcuts.is_empty())
}

/// Gives the current method its shortcuts.
#[cold]
pub(super) fn heat(m: &mut Machine) {
    change(m, m.thread.stack.frame.method, |shortcuts, ops| {
        let (_, ops) = ops.split_last_mut().expect("there is a last op");
        for op in &mut *ops {
            let (shortcut, operands) = prepare(op.instruction);
            shortcuts.push(shortcut);
            op.operands = operands;
        }
        for (index, op) in ops.iter_mut().enumerate() {
            op.handler = fuse(&shortcuts[index..]).unwrap_or(if links(op.instruction) { linking } else { op.handler });
        }
    });
}

/// Executes an instruction that links, or stops before it if a shortcut can now be learned from its step.
fn linking<'a>(s: State, ops: &'a [Op], run: &mut Run<'a>) -> State {
    run.can_learn = ops.len() > 1 && prepare_linked(&s, ops[0].instruction).is_some();
    if run.can_learn { s } else { singly(s, ops, run) }
}

/// An instruction, and the shortcut that it gets if its next step succeeds.
pub(super) type Lesson = (Frame, Prepared);

#[cold]
pub(super) fn foresee(m: &Machine) -> Option<Lesson> {
    let frame = m.thread.stack.frame;
    let op = of(&m.method_area.code.0, frame.method)?.slice.get(frame.index as usize)?;
    Some((frame, prepare_linked(m, op.instruction)?))
}

/// Gives an instruction that has just succeeded its shortcut, and lets those before it run together with it.
#[cold]
pub(super) fn learn(m: &mut Machine, (frame, (shortcut, mut operands)): Lesson) {
    if shortcut == Shortcut::InvokeSelected {
        operands[0] = m.thread.stack.frame.method.0;
    }
    let index = frame.index as usize;
    change(m, frame.method, |shortcuts, ops| {
        shortcuts[index] = shortcut;
        ops[index] = Op { handler: rule_for(&ops[index].instruction), operands, ..ops[index] };
        for first in index.saturating_sub(LONGEST - 1)..=index {
            ops[first].handler = fuse(&shortcuts[first..]).unwrap_or(ops[first].handler);
        }
    });
}

/// Changes the code of `method`, in a copy if another state has it too.
fn change(m: &mut Machine, method: MethodId, change: impl FnOnce(&mut Vec<Shortcut>, &mut [Op])) {
    let Some(code) = m.method_area.code.0.get_mut(method.0 as usize) else { return };
    if !code.with_arc(Arc::is_unique) {
        *code = ThinArc::from_header_and_slice(code.header.header.clone(), &code.slice);
    }
    code.with_arc_mut(|code| {
        let code = Arc::get_mut(code).expect("the code was just made unique");
        let mut shortcuts = std::mem::take(&mut code.header_mut().shortcuts);
        change(&mut shortcuts, code.slice_mut());
        code.header_mut().shortcuts = shortcuts;
    });
}
