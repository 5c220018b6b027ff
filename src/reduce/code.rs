//! The passes on instructions and constants. They use the verifier's types to propose changes that keep code valid.

use super::Reducer;
use crate::asm::{Class, Code, Constant, Insn, Item, Kind, Label, Method, Operand, infer_alone, values};
use crate::model::classfile::{ClassFile, Options};
use crate::model::verify::Type;
use crate::op;
use rustc_hash::{FxHashMap, FxHashSet};
use std::ops::Range;
use triomphe::Arc;

/// The most instructions that are replaced by a constant at once.
const WINDOW: usize = 8;

/// The most constants of a method that are tried in the place of an expression.
const CONSTANTS: usize = 6;

/// The kinds on the operand stack before each instruction, or `None` where that is unreachable.
type Stacks = Vec<Option<Vec<Kind>>>;

/// A method, by the places of its class and of itself.
#[derive(Clone, Copy)]
struct Place(usize, usize);

impl Place {
    fn code(self, classes: &mut [Class]) -> &mut Code {
        classes[self.0].methods[self.1].code.get_or_insert_default()
    }
}

/// The methods that have code. Callers tend to come after what they call, and are given first.
fn places(classes: &[Class]) -> Vec<Place> {
    let places = classes.iter().enumerate().flat_map(|(c, class)| {
        class.methods.iter().enumerate().filter(|(_, method)| method.code.is_some()).map(move |(m, _)| Place(c, m))
    });
    let mut places: Vec<_> = places.rev().collect();
    places.sort_by_key(|&Place(c, m)| *classes[c].methods[m].name != "main");
    places
}

/// Removes handlers and stretches of code.
pub fn cut(r: &mut Reducer) {
    for place in places(&r.classes) {
        if r.is_over || r.attempt(|classes| classes[place.0].methods[place.1].code = Some(stub())) {
            continue;
        } else if stacks(&r.classes[place.0], place.1).is_none() {
            r.remove_from(|classes| &mut place.code(classes).handlers);
            r.remove_from(|classes| &mut place.code(classes).items);
            continue;
        }
        rewrite(r, place, cuts);
        edit(r, place, |code| code.handlers.clear());
        for handler in (0..place.code(&mut r.classes).handlers.len()).rev() {
            edit(r, place, |code| _ = (handler < code.handlers.len()).then(|| code.handlers.remove(handler)));
        }
        edit(r, place, |_| ());
    }
}

/// Replaces instructions with fewer, and constants with smaller ones.
pub fn simplify(r: &mut Reducer) {
    for place in places(&r.classes) {
        rewrite(r, place, bridges);
        rewrite(r, place, simpler);
    }
}

/// A body that suits any method.
fn stub() -> Code {
    Code { items: vec![op!("aconst_null").into(), op!("athrow").into()], ..Code::default() }
}

fn stacks(class: &Class, m: usize) -> Option<Stacks> {
    let mut code = class.methods[m].code.clone()?;
    let count = code.instructions().count();
    (code.max_stack, code.frames, code.attributes) = (Some(u16::MAX), Some(Vec::new()), Vec::new());
    let methods = vec![Method { code: Some(code), ..class.methods[m].clone() }];
    let (name, fields, bootstraps) = (&class.name, class.fields.clone(), class.bootstraps.clone());
    let alone = Class {
        methods,
        fields,
        bootstraps,
        super_class: class.super_class.clone(),
        ..Class::new(name, class.major_version)
    };
    let file =
        Arc::new(ClassFile::parse(alone.write(&()).ok()?, Options { trusted: true, ..Options::default() }).ok()?);
    let frames = infer_alone(&file, &file.methods[0]).filter(|frames| frames.before.len() == count)?;
    let kind = |(_, ty)| match ty {
        Type::Int => Kind::Int,
        Type::Long => Kind::Long,
        Type::Float => Kind::Float,
        Type::Double => Kind::Double,
        _ => Kind::Reference,
    };
    Some(frames.before.iter().map(|frame| Some(values(&frame.as_ref()?.stack).map(kind).collect())).collect())
}

/// Tries a change to a method, together with the removal of all that it leaves unused.
fn edit(r: &mut Reducer, place: Place, change: impl FnOnce(&mut Code)) -> bool {
    r.attempt(|classes| {
        change(place.code(classes));
        tidy(place.code(classes));
    })
}

/// Removes unreachable code, jumps to the next instruction, handlers of nothing, and labels that nothing names.
fn tidy(code: &mut Code) {
    let places = code.items.iter().enumerate();
    let places: FxHashMap<_, _> =
        places.filter_map(|(at, it)| if let Item::Label(l) = it { Some((*l, at)) } else { None }).collect();
    let at = |label: Label| places.get(&label).copied().unwrap_or(0);
    let (mut live, mut work) = (vec![false; code.items.len()], vec![0]);
    let is_live = |live: &[bool], range: Range<usize>| {
        range.into_iter().any(|at| live[at] && matches!(code.items[at], Item::Insn(_)))
    };
    while !work.is_empty() {
        while let Some(here) = work.pop() {
            if live.get_mut(here).is_some_and(|live| !std::mem::replace(live, true)) {
                let insn = if let Item::Insn(insn) = &code.items[here] { Some(insn) } else { None };
                work.extend(insn.into_iter().flat_map(Insn::targets).map(at));
                work.extend(insn.is_none_or(|insn| insn.op.falls_through()).then_some(here + 1));
            }
        }
        let reached = code.handlers.iter().filter(|it| !live[at(it.using)] && is_live(&live, at(it.from)..at(it.to)));
        work.extend(reached.map(|handler| at(handler.using)));
    }
    for here in (0..live.len()).rev() {
        if let Item::Insn(Insn { op, operand: Operand::Jump(target), .. }) = &code.items[here] {
            live[here] &= *op != op!("goto") || at(*target) < here || is_live(&live, here + 1..at(*target));
        }
    }
    let handlers = code.handlers.iter().filter(|handler| is_live(&live, at(handler.from)..at(handler.to)));
    code.handlers = handlers.cloned().collect();
    let mut live = live.into_iter();
    code.items.retain(|item| live.next() == Some(true) || matches!(item, Item::Label(_)));
    let named = code.handlers.iter().flat_map(|handler| [handler.from, handler.to, handler.using]);
    let named: FxHashSet<_> = named.chain(code.instructions().flat_map(Insn::targets)).collect();
    let is_named_elsewhere = code.frames.is_some() || !code.attributes.is_empty();
    code.items.retain(|item| !matches!(item, Item::Label(label) if !is_named_elsewhere && !named.contains(label)));
}

/// What to try in the place of instructions that start at some index: each with the index at which those end.
type Proposals = Vec<(usize, Vec<Insn>)>;

/// Goes through a method, and at each instruction takes the first proposal that is accepted, for as long as one is.
fn rewrite(r: &mut Reducer, place: Place, propose: fn(&[Insn], &Stacks, usize) -> Proposals) {
    let mut start = 0;
    while let Some(stacks) = stacks(&r.classes[place.0], place.1) {
        let insns: Vec<_> = place.code(&mut r.classes).instructions().cloned().collect();
        let accepted = (start..insns.len()).find(|&start| {
            let mut proposals = propose(&insns, &stacks, start).into_iter();
            r.is_over || proposals.any(|(end, new)| edit(r, place, |code| replace(code, start..end, new)))
        });
        match accepted {
            Some(index) if !r.is_over => start = index,
            _ => return,
        }
    }
}

/// Replaces a range of instructions. The labels among them come after the new ones.
fn replace(code: &mut Code, range: Range<usize>, mut new: Vec<Insn>) {
    let mut index = 0;
    for item in std::mem::take(&mut code.items) {
        let is_insn = matches!(item, Item::Insn(_));
        if is_insn && range.contains(&index) {
            code.items.extend(new.drain(..).map(Item::Insn));
        } else {
            code.items.push(item);
        }
        index += usize::from(is_insn);
    }
}

fn pops(kinds: &[Kind]) -> Vec<Insn> {
    kinds.iter().rev().map(|kind| if kind.slots() == 1 { op!("pop") } else { op!("pop2") }.into()).collect()
}

fn zero(kind: Kind) -> Insn {
    [op!("iconst_0"), op!("lconst_0"), op!("fconst_0"), op!("dconst_0"), op!("aconst_null")][kind as usize].into()
}

fn one(kind: Kind) -> Insn {
    [op!("iconst_1"), op!("lconst_1"), op!("fconst_1"), op!("dconst_1"), op!("aconst_null")][kind as usize].into()
}

/// Stretches that leave the stack as they found it, from the longest down by halves, and then the shortest few.
fn cuts(_: &[Insn], stacks: &Stacks, start: usize) -> Proposals {
    let ends: Vec<_> = (start + 1..stacks.len()).filter(|&end| stacks[end] == stacks[start]).collect();
    let counts = std::iter::successors(Some(ends.len()), |&count| {
        Some(if count > 6 { count / 2 } else { count.checked_sub(1)? })
    });
    counts.filter_map(|count| Some((ends[count.checked_sub(1)?], Vec::new()))).collect()
}

/// Pops and constants that have the effect of some instructions on the shape of the stack, and branches that are taken.
fn bridges(insns: &[Insn], stacks: &Stacks, start: usize) -> Proposals {
    let (Some(before), mut proposals) = (&stacks[start], Proposals::new()) else { return Vec::new() };
    let last = insns.len() - 1;
    for end in std::iter::once(last).chain((start + 1..last.min(start + WINDOW + 1)).rev()).filter(|&end| end > start) {
        let Some(after) = &stacks[end] else { continue };
        let kept = before.iter().zip(after).take_while(|(a, b)| a == b).count();
        let popped = if end == last { Vec::new() } else { pops(&before[kept..]) };
        let tops = match after[kept..].last() {
            Some(&kind) => constants(insns, stacks, start..end, kind).into_iter().map(Some).collect(),
            None => vec![None],
        };
        for top in tops {
            let under = after[kept..].iter().rev().skip(1).rev().map(|&kind| zero(kind));
            proposals.push((end, popped.iter().cloned().chain(under).chain(top).collect()));
        }
    }
    // A branch that is taken goes together with the instructions that push its operands.
    let branch = (start..insns.len().min(start + WINDOW)).find(|&at| insns[at].targets().next().is_some());
    if let Some(at) = branch {
        proposals.extend(insns[at].targets().map(|target| (at + 1, vec![Insn::jump(op!("goto"), target)])));
    }
    proposals
}

/// Constants of a kind that might be the value of a stretch: the simplest, and those that the method pushes up to there.
fn constants(insns: &[Insn], stacks: &Stacks, stretch: Range<usize>, kind: Kind) -> Vec<Insn> {
    let gives = |at: usize| stacks.get(at + 1).and_then(|stack| stack.as_ref()?.last()) == Some(&kind);
    let reads = insns[stretch.clone()].iter().any(|insn| insn.local().is_some());
    let pushed = (if reads { 0 } else { stretch.start }..stretch.end).rev();
    let pushed = pushed.filter(|&at| (op!("aconst_null")..=op!("ldc2_w")).contains(&insns[at].op) && gives(at));
    [zero(kind), one(kind)].into_iter().chain(pushed.take(CONSTANTS).map(|at| insns[at].clone())).collect()
}

/// Simpler operands for one instruction.
fn simpler(insns: &[Insn], _: &Stacks, start: usize) -> Proposals {
    let insn = &insns[start];
    let numbers = |number: i64| [0, 1, -1, number >> 32, number >> 8, number / 2];
    let simpler = match &insn.operand {
        &Operand::Int(number) if insn.op != op!("newarray") => {
            numbers(number.into()).map(|it| Insn::int(it as i32)).into()
        }
        &Operand::Constant(Constant::Integer(number)) => numbers(number.into()).map(|it| Insn::int(it as i32)).into(),
        &Operand::Constant(Constant::Long(number)) => {
            let smaller = numbers(number).map(|it| Insn::ldc(Constant::Long(it)));
            [zero(Kind::Long), one(Kind::Long)].into_iter().chain(smaller).collect()
        }
        &Operand::Constant(Constant::Float(bits)) => {
            vec![zero(Kind::Float), one(Kind::Float), Insn::ldc(Constant::Float(bits & !0x1F_FFFF))]
        }
        &Operand::Constant(Constant::Double(bits)) => {
            vec![zero(Kind::Double), one(Kind::Double), Insn::ldc(Constant::Double(bits >> 50 << 50))]
        }
        Operand::Constant(Constant::String(_)) => vec![Insn::ldc(Constant::string(""))],
        Operand::Switch(switch) => {
            let without = |case: usize| {
                let mut switch = switch.clone();
                switch.cases.remove(case);
                Insn::new(insn.op, Operand::Switch(switch))
            };
            (0..switch.cases.len()).map(without).collect()
        }
        _ => vec![Insn { wide: false, ..insn.clone() }],
    };
    simpler.into_iter().map(|insn| (start + 1, vec![insn])).collect()
}
