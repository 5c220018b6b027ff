//! The theorem notices faults. Each is planted between it and one of the two rules, so the model need not be built again.

use crate::solver;
use crate::soundness::{Questions, examine, unproved};
use crate::world::WORLD;
use jvmspec_model::classfile::Instruction;
use jvmspec_model::instructions::{Variable, execute};
use jvmspec_model::machine::{self, Fault, Kind};
use jvmspec_model::verify::{Successors, Type, TypeRules, Types};
use jvmspec_terms::{Event, Reading};

enum Planted {
    /// The verifier applies the rule of the sample that starts with this text.
    VerifiedAs(&'static str),
    /// The verifier overlooks something: it sees the types as this changes them.
    Overlooks(fn(&mut TypeRules, &mut Types)),
    /// The verifier gets the types afterwards wrong. It is given those from before too.
    Concludes(fn(&mut TypeRules, &Types, &mut Successors)),
    /// The machine applies the rule of another instruction.
    RunsAs(Instruction),
    /// The machine's rule does not check for this exception.
    Omits(Fault),
    /// The machine's rule has this done to what it has asked for and left.
    Slips(fn(&mut Reading)),
}
use Planted::*;

fn replace(types: &mut [Type], old: Type, new: Type) {
    types.iter_mut().filter(|it| **it == old).for_each(|it| *it = new);
}

fn rename(rules: &mut TypeRules, types: &mut Types, old: &str, new: &str) {
    replace(&mut types.stack, rules.named(old.as_bytes()), rules.named(new.as_bytes()));
}

fn next(successors: &mut Successors) -> &mut Types {
    successors.next.as_mut().unwrap()
}

/// The rule stores its top operand as it is.
fn unnarrowed(reading: &mut Reading) {
    let whole = reading.terms.variable(machine::primitives::Sort::Int, 1);
    if let Some(Event::Write(_, value) | Event::Complete(Some(value))) = reading.events.last_mut() {
        value.word = whole;
    }
}

/// The start of the text of a sample, and its fault.
const FAULTS: [(&str, Planted); 36] = [
    ("iadd", VerifiedAs("fadd")),
    ("lshl", VerifiedAs("ladd")),
    ("i2l", VerifiedAs("i2f")),
    ("caload", VerifiedAs("saload")),
    ("dup_x1", VerifiedAs("swap")),
    ("pop2", VerifiedAs("pop")),
    ("ifeq", VerifiedAs("pop")),
    ("getfield Holder.i:", VerifiedAs("getfield Other.own")),
    ("athrow", Overlooks(|rules, types| rename(rules, types, "Base", "java/lang/Throwable"))),
    ("arraylength", Overlooks(|rules, types| rename(rules, types, "java/lang/Cloneable", "[I"))),
    ("aaload", Overlooks(|rules, types| rename(rules, types, "[I", "[[I"))),
    ("putstatic Holder.so", Overlooks(|rules, types| rename(rules, types, "Other", "Base"))),
    ("invokestatic Holder.mixed", Overlooks(|rules, types| rename(rules, types, "[Ljava/lang/Object;", "[LBase;"))),
    ("invokevirtual Holder.virtual", Overlooks(|rules, types| rename(rules, types, "Base", "Holder"))),
    ("invokespecial Base.overridden", Overlooks(|rules, types| rename(rules, types, "Holder", "Sample"))),
    ("areturn", Overlooks(|rules, types| replace(&mut types.stack, Type::Uninitialized(0), rules.named(b"Base")))),
    ("return", Overlooks(|_, types| types.this_uninit = false)),
    ("iconst_0", Overlooks(|_, types| types.stack.truncate(7))),
    (
        "istore_2",
        Concludes(|_, before, after| next(after).locals[1] = before.locals.get(1).copied().unwrap_or(Type::Top)),
    ),
    ("new Other", Concludes(|_, before, after| next(after).locals = before.locals.clone())),
    ("aaload", Concludes(|rules, _, after| rename(rules, next(after), "Base", "Holder"))),
    ("checkcast Base", Concludes(|rules, _, after| rename(rules, next(after), "Base", "Holder"))),
    (
        "invokespecial Other.<init>",
        Concludes(|_, _, after| replace(&mut next(after).locals, Type::Uninitialized(3), Type::Null)),
    ),
    ("invokespecial Other.<init>", Concludes(|_, _, after| after.others.truncate(2))),
    ("ifnull", Concludes(|_, _, after| after.next = None)),
    ("fneg", RunsAs(Instruction::Ineg)),
    ("dup2_x1", RunsAs(Instruction::Dup2X2)),
    ("iaload", Omits(Fault::ArrayIndexOutOfBoundsException)),
    ("getfield Holder.o:", Omits(Fault::NullPointerException)),
    ("aastore", Omits(Fault::ArrayStoreException)),
    ("checkcast Base", Omits(Fault::ClassCastException)),
    ("newarray", Omits(Fault::NegativeArraySizeException)),
    ("invokeinterface Face.face", Omits(Fault::IncompatibleClassChangeError)),
    ("bastore", Slips(unnarrowed)),
    ("new Other", Slips(|reading| reading.stack.last_mut().unwrap().of = machine::Type::Reference)),
    (
        "sastore",
        Slips(|reading| {
            if let Some(Event::Write(Variable::Component(_, _, kind), _)) = reading.events.last_mut() {
                *kind = Kind::Int;
            }
        }),
    ),
];

#[test]
fn each_planted_fault_breaks_the_theorem() {
    let (mut solver, mut missed) = (solver(), Vec::new());
    for (number, (text, planted)) in FAULTS.iter().enumerate() {
        let of = |text: &'static str| {
            WORLD.samples.iter().filter(move |it| it.0.class == "Sample" && it.0.text.starts_with(text))
        };
        let is_noticed = of(text).any(|sample| {
            let mut questions = Questions::new();
            examine(
                sample,
                &move |s, instruction| {
                    let s = execute(s, if let RunsAs(other) = FAULTS[number].1 { other } else { instruction })?;
                    match FAULTS[number].1 {
                        Omits(fault) => {
                            s.events.retain(|it| !matches!(it, Event::Raise { class, .. } if *class == fault))
                        }
                        Slips(slip) => slip(s),
                        _ => {}
                    }
                    Ok(s)
                },
                &|rules, index, types| {
                    let (mut index, mut seen) = (index, types.clone());
                    match planted {
                        VerifiedAs(other) => index = of(other).find(|it| it.1 == sample.1).unwrap().0.index,
                        Overlooks(change) => change(rules, &mut seen),
                        _ => {}
                    }
                    let mut successors = rules.apply(index, &seen)?;
                    if let Concludes(change) = planted {
                        change(rules, types, &mut successors);
                    }
                    Ok(successors)
                },
                &mut questions,
            );
            !unproved(&mut solver, &questions).is_empty()
        });
        missed.extend((!is_noticed).then_some((number, text)));
    }
    assert_eq!(missed, []);
}
