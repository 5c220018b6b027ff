//! Verification by type inference: a data-flow analysis that merges the types along all paths until nothing changes.
//! It never looks at the types of code that it does not reach.
//!
//! The standard keeps a frame for every instruction. It comes to the same to keep one only where paths can join.
//!
//! JVMS §4.10.2

use super::finding::{Merge, Stop, Verified};
use super::frame::{Origin, Place, Slot, Subroutine, TypeState};
use super::method::Verifier;
use super::rules::Flow;
use super::subtyping::Classes;
use super::types::Type;
use crate::classfile::{Code, Instruction, Target, WideOp};
use rustc_hash::FxHashMap;
use std::collections::BTreeSet;
use std::mem;

/// The state of the analysis. Instructions are known by their index.
struct Analysis {
    /// Whether a frame is kept for the instruction.
    is_join: Vec<bool>,
    frames: Vec<Option<TypeState>>,
    /// The instructions whose "changed" bit is set.
    changed: BTreeSet<usize>,
    /// For each subroutine, by its offset: the `jsr` instructions that call it, and the `ret` that leaves it.
    callers: FxHashMap<u16, Vec<usize>>,
    exits: FxHashMap<u16, usize>,
}

impl Verifier<'_> {
    /// Takes the changed instructions in the order of the code, round after round.
    ///
    /// JVMS §4.10.2.2, JVMS §4.10.2, JVMS §4.10.2.1
    pub(super) fn infer(&mut self, code: &Code) -> Verified {
        self.static_constraints()?;
        self.handlers_are_legal(code)?;
        let starts_with_handler = self.handlers.iter().any(|handler| handler.target == 0);
        self.hotspot_requires(!starts_with_handler, "4.10.2.2", "a handler is at offset 0")
            .map_err(Stop::into_format_error)?;
        self.require(
            self.handlers.is_empty() || self.max_stack > 0,
            "4.10.2.2",
            "max_stack is 0, yet there is a handler",
        )?;
        if !self.leniency.waives("format-unchecked-attributes") {
            self.variables_span_whole_instructions(code)?;
        }
        let mut analysis = Analysis::new(self);
        analysis.merge_into(self, 0)?;
        let mut next = 0;
        while let Some(&start) = analysis.changed.range(next..).next().or(analysis.changed.first()) {
            analysis.changed.remove(&start);
            next = analysis.run_from(self, start)? + 1;
        }
        Ok(())
    }
}

impl Analysis {
    fn new(v: &Verifier) -> Analysis {
        let count = v.bytecode.instructions.len();
        let (mut is_join, mut callers) = (vec![false; count], FxHashMap::<u16, Vec<usize>>::default());
        let cases = v.bytecode.switches.iter().flat_map(|switch| switch.targets.iter().chain([&switch.default]));
        let targets =
            v.bytecode.instructions.iter().filter_map(|instruction| instruction.target()).chain(cases.copied());
        let handlers = v.handlers.iter().map(|handler| handler.target);
        targets.map(|target| target.0 as usize).chain(handlers).chain([0]).for_each(|index| is_join[index] = true);
        for (index, instruction) in v.bytecode.instructions.iter().enumerate() {
            match *instruction {
                Instruction::Jsr(Target(start)) | Instruction::JsrW(Target(start)) => {
                    callers.entry(v.bytecode.pcs[start as usize]).or_default().push(index);
                    is_join[index..count.min(index + 2)].fill(true);
                }
                Instruction::Ret(_) | Instruction::Wide(WideOp::Ret, ..) => is_join[index] = true,
                _ => {}
            }
        }
        Analysis { is_join, frames: vec![None; count], changed: BTreeSet::new(), callers, exits: FxHashMap::default() }
    }

    /// Models the instructions from `start` up to the next join or transfer, and returns the last of them.
    ///
    /// JVMS §4.10.2.2
    fn run_from(&mut self, v: &mut Verifier, start: usize) -> Verified<usize> {
        v.frame = self.frames[start].clone().unwrap_or_default();
        v.note_new_locals();
        v.spend(v.frame.weight())?;
        let mut index = start;
        loop {
            v.spend(16 + v.frame.subroutines.len())?;
            match v.step(index, &mut |v, target| self.merge_into(v, target))? {
                Flow::Jsr(Target(target)) => self.call_subroutine(v, target as usize)?,
                Flow::Ret(start_pc) => self.return_from_subroutine(v, index, start_pc)?,
                flow if !flow.falls_through() => {}
                _ if self.is_join.get(index + 1) == Some(&false) => {
                    index += 1;
                    continue;
                }
                _ => self.merge_into(v, index + 1)?,
            }
            return Ok(index);
        }
    }

    /// Merges the current frame into that of a successor, and sets its "changed" bit if that makes a difference.
    ///
    /// JVMS §4.10.2.2
    fn merge_into(&mut self, v: &mut Verifier, successor: usize) -> Verified {
        v.require(successor < self.frames.len(), "4.9.2", "execution falls off the end of the code")?;
        let (pc, weight) = (v.bytecode.pcs[successor], v.frame.weight());
        let Some(known) = &mut self.frames[successor] else {
            v.store(weight)?;
            self.frames[successor] = Some(v.frame.clone());
            self.changed.insert(successor);
            return Ok(());
        };
        let known_weight = known.weight();
        v.spend(weight + known_weight)?;
        let stack_changed = merge_stacks(v, pc, known).map_err(|stop| {
            stop.with(|finding| finding.target_frame = Some(v.show_frame(pc, &known.locals, &known.stack)))
        })?;
        let flag_changed = v.frame.this_uninit && !mem::replace(&mut known.this_uninit, true);
        if stack_changed | flag_changed | merge_locals(v, pc, known)? | merge_subroutines(&v.frame, known) {
            self.changed.insert(successor);
        }
        v.store(known.weight().saturating_sub(known_weight))
    }

    /// A subroutine does not call itself, even through others. If its `ret` is known already, that has one more place
    /// to return to.
    ///
    /// JVMS §4.9.2, JVMS §4.10.2.5
    fn call_subroutine(&mut self, v: &mut Verifier, start: usize) -> Verified {
        let start_pc = v.bytecode.pcs[start];
        let is_running = v.frame.subroutines.iter().any(|subroutine| subroutine.start_pc == start_pc);
        v.require(!is_running, "4.9.2", format_args!("the subroutine at {start_pc} calls itself"))?;
        if v.frame.locals.iter().chain(&v.frame.stack).any(|slot| slot.ty.is_uninitialized()) {
            v.waive("infer-uninitialized-objects", "4.9.2", "a subroutine is called while an object is uninitialized")?;
        }
        forget_new_objects(v);
        v.frame.subroutines.push(Subroutine { start_pc, used: Vec::new() });
        self.changed.extend(self.exits.get(&start_pc));
        self.merge_into(v, start)
    }

    /// A subroutine has a single `ret`, which may leave inner subroutines too. After each call, the local variables
    /// that it used have the types that they have at the `ret`, and the others those that they had at the `jsr`.
    ///
    /// JVMS §4.9.2, JVMS §4.10.2.5
    fn return_from_subroutine(&mut self, v: &mut Verifier, ret: usize, start_pc: u16) -> Verified {
        let is_only_exit = *self.exits.entry(start_pc).or_insert(ret) == ret;
        v.require(is_only_exit, "4.9.2", format_args!("another ret also returns from the subroutine at {start_pc}"))?;
        let Some(depth) = v.frame.subroutines.iter().rposition(|subroutine| subroutine.start_pc == start_pc) else {
            return v.require(
                false,
                "4.9.2",
                format_args!("the subroutine at {start_pc} is not running on every path to here"),
            );
        };
        forget_new_objects(v);
        let subroutine = v.frame.subroutines.split_off(depth).swap_remove(0);
        let at_ret = v.frame.clone();
        for jsr in self.callers.get(&start_pc).cloned().unwrap_or_default() {
            v.spend(1)?;
            if let Some(at_jsr) = &self.frames[jsr] {
                v.frame.locals = locals_after_return(&subroutine, at_jsr, &at_ret, v.pc);
                self.merge_into(v, jsr + 1)?;
            }
        }
        Ok(())
    }
}

fn locals_after_return(subroutine: &Subroutine, at_jsr: &TypeState, at_ret: &TypeState, ret_pc: u16) -> Vec<Slot> {
    let local = |index| match at_jsr.local(index) {
        _ if subroutine.has_used(index) => at_ret.local(index),
        wide if wide.ty.size() == 2 && subroutine.has_used(index + 1) => Slot::new(Type::Top, Origin::Spoiled(ret_pc)),
        untouched => untouched,
    };
    (0..at_jsr.locals.len().max(at_ret.locals.len())).map(local).collect()
}

/// An object that `new` made and no constructor has seen cannot be carried into or out of a subroutine.
fn forget_new_objects(v: &mut Verifier) {
    for slot in v.frame.locals.iter_mut().chain(&mut v.frame.stack) {
        if matches!(slot.ty, Type::Uninitialized(_)) {
            *slot = Slot::new(Type::Top, Origin::Spoiled(v.pc));
        }
    }
}

/// The stacks must be equally deep, and differ only in the classes of references.
///
/// JVMS §4.10.2.2
fn merge_stacks(v: &mut Verifier, pc: u16, known: &mut TypeState) -> Verified<bool> {
    let (depth, known_depth) = (v.frame.stack.len(), known.stack.len());
    if depth != known_depth {
        let stop = v.reject(
            "4.10.2.2",
            &format_args!("the stack at {pc} has depth {depth} this way and {known_depth} another"),
        );
        return Err(v.blame_surplus(v.blame_surplus(stop, &v.frame.stack, known_depth), &known.stack, depth));
    }
    let mut changed = false;
    for (i, old) in known.stack.iter_mut().enumerate().rev() {
        let new = v.frame.stack[i];
        let merged = merge_slots(v, pc, new, *old, changed)?;
        if merged.ty == Type::Top && new.ty != old.ty {
            let (this_way, another) = (v.classes.names.show(new.ty), v.classes.names.show(old.ty));
            let message =
                format_args!("at {pc} there is {this_way} {} this way and {another} another", Place::Stack(i));
            return Err(v.blame(v.blame(v.reject("4.10.2.2", &message), new), *old).with(|f| f.wanted = Some(another)));
        }
        changed |= mem::replace(old, merged).ty != merged.ty;
    }
    Ok(changed)
}

/// Local variables whose types have nothing in common become unusable.
///
/// JVMS §4.10.2.2
fn merge_locals(v: &mut Verifier, pc: u16, known: &mut TypeState) -> Verified<bool> {
    let mut changed = false;
    for (i, old) in known.locals.iter_mut().enumerate() {
        let merged = merge_slots(v, pc, v.frame.local(i), *old, changed)?;
        changed |= mem::replace(old, merged).ty != merged.ty;
    }
    Ok(changed)
}

/// Until some slot of the list has `changed`, HotSpot keeps the old type wherever the new one is assignable to it. That
/// differs from the merge only in keeping an interface for `Object`, and in the classes that it loads.
#[inline]
fn merge_slots(v: &mut Verifier, pc: u16, new: Slot, old: Slot, changed: bool) -> Verified<Slot> {
    let fits = |classes: &mut Classes| {
        Ok::<_, Stop>(
            classes.is_assignable(new.ty, old.ty)? || classes.is_primitive_array_as_interface(new.ty, old.ty)?,
        )
    };
    if new.ty == old.ty || !changed && v.leniency.waives("infer-looser-than-checking") && fits(&mut v.classes)? {
        return Ok(old);
    }
    let ty = v.classes.merge(new.ty, old.ty)?;
    if ty == old.ty {
        return Ok(old);
    }
    v.store(3)?;
    v.merges.push(Merge { pc, paths: [old, new] });
    Ok(Slot::new(ty, Origin::Merge(v.merges.len() as u32 - 1)))
}

/// A subroutine is running after a join if it is on both paths, and has used what it used on either.
///
/// JVMS §4.10.2.5
fn merge_subroutines(current: &TypeState, known: &mut TypeState) -> bool {
    let (mut rest, mut changed) = (&current.subroutines[..], false);
    known.subroutines.retain_mut(|subroutine| {
        let Some(found) = rest.iter().position(|other| other.start_pc == subroutine.start_pc) else {
            changed = true;
            return false;
        };
        for index in (0..rest[found].used.len()).filter(|&index| rest[found].used[index]) {
            changed |= !subroutine.has_used(index);
            subroutine.mark_used(index);
        }
        rest = &rest[found + 1..];
        true
    });
    changed
}
