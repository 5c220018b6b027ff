//! Steps as events. An instruction's event is its line in a trace, with its rule and what else it did.
//!
//! Events are written by hand: through serde, writing one takes three times as long, and more than all else in a step.

use super::effects::describe;
use super::methods::DEFAULT_STEPS;
use crate::jdk::Vm;
use crate::model::classfile::{Bytecode, OPCODES};
use crate::model::machine::*;
use crate::stepper::view::{PendingView, StepView, exact};
use crate::stepper::{Entered, Scope};
use crate::trace::format::method_name;
use anyhow::{Result, ensure};
use rustc_hash::FxHashMap;
use serde::Serialize;
use triomphe::Arc;

/// The most bytes of events in an answer.
const LARGEST_ANSWER: usize = 512 << 20;

/// What the events of one method share.
struct Known {
    /// `,"method":"…"`.
    name: Vec<u8>,
    bytecode: Option<Arc<Bytecode>>,
}

impl Known {
    fn new(m: &Machine, method: MethodId) -> Result<Known> {
        let mut name = Vec::new();
        if method.is_declared() {
            let (own, descriptor) = m.signature(method);
            field(&mut name, "method", method_name(&m.class(m.method(method).class).name, own, descriptor))?;
        }
        Ok(Known { name, bytecode: m.bytecode(method) })
    }
}

fn field(out: &mut Vec<u8>, key: &str, value: impl Serialize) -> Result<()> {
    put(out, &[",\"", key, "\":"]);
    Ok(serde_json::to_writer(out, &value)?)
}

#[inline(always)]
fn put(out: &mut Vec<u8>, parts: &[&str]) {
    parts.iter().for_each(|part| out.extend_from_slice(part.as_bytes()));
}

#[inline(always)]
fn values(out: &mut Vec<u8>, m: &Machine, values: impl Iterator<Item = Value>, pcs: &[u16]) {
    for (place, value) in values.enumerate() {
        if place > 0 {
            out.push(b',');
        }
        exact(m, value, pcs).write(out);
    }
}

/// Takes up to `count` steps, writes an event for each, and tells how many there were. With `skip`, the steps outside
/// the program's own methods are taken without counting. With `observe`, an event lists its step's effects.
pub fn write(vm: &mut Vm, count: u64, skip: bool, observe: bool, out: &mut Vec<u8>) -> Result<u64> {
    let (mut methods, mut effects, start) = (FxHashMap::default(), Vec::new(), out.len());
    let (scope, limit) = (skip.then(|| Scope::from(vm, Entered::default())), vm.steps.saturating_add(DEFAULT_STEPS));
    let pass_on = |vm: &mut Vm| {
        while let Some(scope) = scope.as_ref().filter(|scope| vm.ending.is_none() && !scope.has(vm)) {
            ensure!(vm.steps < limit, "the program's own methods took no step in {DEFAULT_STEPS}");
            vm.run_until(vm.steps + 1);
            vm.run_watching(limit, Some(&|m, method| scope.has_frame(m, method)));
        }
        Ok(())
    };
    pass_on(vm)?;
    for written in 0..count {
        if vm.ending.is_some() {
            return Ok(written);
        }
        ensure!(
            out.len() - start < LARGEST_ANSWER,
            "an answer may have {} MiB: ask for fewer steps",
            LARGEST_ANSWER >> 20
        );
        let method = vm.thread.frames.top().method();
        let known = match methods.entry(method) {
            std::collections::hash_map::Entry::Occupied(entry) => entry.into_mut(),
            std::collections::hash_map::Entry::Vacant(entry) => entry.insert(Known::new(vm, method)?),
        };
        put(out, &[if written > 0 { ",{" } else { "{" }]);
        write_state(vm, known, out)?;
        if skip {
            field(out, "step", vm.steps)?;
        }
        let (thread, writes, until) = (vm.thread.id, vm.host.output_count(), vm.steps + 1);
        if observe {
            vm.step_thread(&mut effects);
            field(out, "effects", Vec::from_iter(effects.iter().map(|&effect| describe(vm, effect))))?;
        }
        vm.run_until(until);
        let thread = vm.thread_by_id(thread).filter(|it| matches!(it.pending_exception, Some(Pending::Raised(_))));
        if let Some(PendingView { class, message, .. }) = thread.and_then(|thread| PendingView::of(vm, thread)) {
            field(out, "raised", class)?;
            field(out, "message", message)?;
        }
        pass_on(vm)?;
        if vm.host.output_count() > writes {
            write_output(vm, writes, out)?;
        }
        out.push(b'}');
    }
    Ok(count)
}

/// The state before a step, and the step's rule.
#[inline]
fn write_state(m: &Machine, known: &Known, out: &mut Vec<u8>) -> Result<()> {
    let (view, pcs) = (m.thread.frames.top(), known.bytecode.as_ref().map_or(&[][..], |code| &code.pcs));
    put(out, &["\"thread\":", itoa::Buffer::new().format(m.thread.id.0)]);
    out.extend_from_slice(&known.name);
    let pc = pcs.get(view.pc() as usize).copied();
    if let Some(pc) = pc {
        put(out, &[",\"pc\":", itoa::Buffer::new().format(pc)]);
    }
    let opcode = pc.filter(|_| m.thread.pending_exception.is_none()).and_then(|pc| {
        let (file, info) = m.declaration(view.method());
        OPCODES.get(usize::from(*file.slice(info.code.as_ref()?.code).get(usize::from(pc))?))
    });
    if let Some(opcode) = opcode {
        put(out, &[",\"op\":\"", opcode.mnemonic, "\",\"rule\":\"6.5.", opcode.page, "\""]);
        put(out, &[if m.thread.retrying { ",\"retry\":true" } else { "" }]);
    } else {
        let step = StepView::of(m);
        field(out, "action", step.rule)?;
        field(out, "rule", step.section)?;
        field(out, "text", step.text)?;
    }
    put(out, &[",\"stack\":["]);
    values(out, m, view.operand_values(), pcs);
    put(out, &["],\"locals\":["]);
    values(out, m, view.locals().iter().copied(), pcs);
    out.push(b']');
    Ok(())
}

fn write_output(vm: &Vm, first: usize, out: &mut Vec<u8>) -> Result<()> {
    for (fd, key) in [(1, "stdout"), (2, "stderr")] {
        let writes = vm.host.output_from(first).filter(|write| write.fd == fd);
        let bytes: Vec<u8> = writes.flat_map(|write| write.bytes.iter().copied()).collect();
        if !bytes.is_empty() {
            field(out, key, String::from_utf8_lossy(&bytes))?;
        }
    }
    Ok(())
}
