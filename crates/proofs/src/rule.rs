//! The rule of an instruction as an SMT-LIB script.

use crate::samples::{self, Sample};
use crate::smt::{self, term};
use anyhow::{Context, Result};
use jvmspec_model::classfile::{OPCODES, opcodes};
use jvmspec_model::instructions::{Object, Variable, execute};
use jvmspec_model::linking::Current;
use jvmspec_model::machine::Type;
use jvmspec_runtime::jdk::Jdk;
use jvmspec_terms::{Event, Reading, Term, Terms};

/// The script for the instruction with this mnemonic or opcode. A JDK is looked for only if the rule links.
pub fn rule_as_smt(name: &str) -> Result<String> {
    let number = name.strip_prefix("0x").map_or(name.parse().ok(), |digits| u8::from_str_radix(digits, 16).ok());
    let opcode = opcodes::by_mnemonic(&name.to_lowercase()).or(number).and_then(|it| OPCODES.get(usize::from(it)));
    let opcode = opcode
        .with_context(|| format!("--smt needs the mnemonic or opcode of an instruction, and `{name}` is neither"))?;
    let classes = samples::classes()?;
    let all =
        Vec::from_iter(samples::samples(&classes)?.into_iter().filter(|it| it.opcode.mnemonic == opcode.mnemonic));
    if let Some(script) = all.first().and_then(|sample| script(sample, None)) {
        return Ok(script);
    }
    let mut bench = samples::bench(&Jdk::locate(None)?, classes)?;
    for sample in &all {
        let method = sample.link(&mut bench)?;
        if let Some(script) = script(sample, Some(Current { m: &bench.vm, method, pc: sample.index as u32 })) {
            return Ok(script);
        }
    }
    anyhow::bail!("{name} has no rule")
}

/// Reads the rule on the shortest operand stack that it takes.
fn script(sample: &Sample, current: Option<Current>) -> Option<String> {
    const TYPES: [Type; 5] = [Type::Int, Type::Long, Type::Float, Type::Double, Type::Reference];
    let terms = Terms::default();
    (0..=4).flat_map(|depth| (0..5usize.pow(depth)).map(move |choice| (depth, choice))).find_map(|(depth, choice)| {
        let mut reading = Reading::new(&terms, current);
        (0..depth).for_each(|place| reading.push_unknown(TYPES[choice / 5usize.pow(place) % 5]));
        let operands = values(&reading);
        execute(&mut reading, sample.instruction).ok()?;
        let is_linked = !reading.events.iter().any(|it| matches!(it, Event::Unresolved(_)));
        is_linked.then(|| write(sample, &operands, &reading))
    })
}

fn values<'a>(reading: &Reading<'a>) -> Vec<Term<'a>> {
    reading.stack.iter().filter(|it| it.of != Type::None).map(|it| it.word).collect()
}

fn write(sample: &Sample, operands: &[Term], reading: &Reading) -> String {
    let (mut used, mut lines) = (operands.to_vec(), Vec::<String>::new());
    let mut say = |remark: String, name: &str, value| {
        lines.push(format!("; {remark}\n"));
        let Some(value): Option<Term> = value else { return };
        let count = lines.iter().filter(|line| line.starts_with(&format!("(define-fun {name}"))).count();
        let name = if count == 0 { name.into() } else { format!("{name}-{}", count + 1) };
        lines.push(format!("(define-fun {name} () {} {})\n", smt::sort(value.sort()), term(value)));
        used.push(value);
    };
    let place = |variable: &Variable<Term>| match *variable {
        Variable::Static(_) => "the field".into(),
        Variable::Field(object, _) => format!("the field of {}", term(object.0)),
        Variable::Component(array, index, _) => format!("component {} of {}", term(index.0), term(array.0)),
    };
    for event in &reading.events {
        match event {
            Event::Require { condition, what } => {
                say(format!("Verification ensures this: {what}."), "requires", Some(*condition))
            }
            Event::Raise { condition, class, .. } => {
                say(
                    format!("If this holds, {class:?} is raised, and nothing below happens."),
                    &format!("raises-{class:?}"),
                    Some(*condition),
                );
            }
            Event::Initialize(_) | Event::Unresolved(_) => {
                say("The class is initialized, unless it has been.".into(), "", None)
            }
            Event::SetLocal(index, value) => say(format!("Local variable {index} is set."), "stored", Some(value.word)),
            Event::Read(variable, value) => {
                say(format!("This is what {} holds.", place(variable)), "loaded", Some(value.word))
            }
            Event::Write(variable, value) => {
                say(format!("This is written to {}.", place(variable)), "stored", Some(value.word))
            }
            Event::Obtain(Object::Mirror(_) | Object::Resolved(_), object) => {
                say("This is the constant.".into(), "object", Some(*object))
            }
            Event::Obtain(_, object) => say("This is the new object.".into(), "object", Some(*object)),
            Event::EnterMonitor(object) => say("The monitor of this is entered.".into(), "object", Some(*object)),
            Event::ExitMonitor(object) => say("The monitor of this is exited.".into(), "object", Some(*object)),
            Event::Jump(condition, _) => say("If this holds, it jumps.".into(), "jumps", Some(*condition)),
            Event::Switch { key, .. } => {
                say("It jumps to the case for this, or else to the default.".into(), "key", Some(*key))
            }
            Event::JumpToAddress(address) => say("It jumps to this address.".into(), "address", Some(*address)),
            Event::Throw(object) => say("This is thrown.".into(), "thrown", Some(*object)),
            Event::Invoke(_) => say("The method is invoked on the operands.".into(), "", None),
            Event::Complete(result) => say("The method returns.".into(), "returned", result.map(|it| it.word)),
        }
    }
    for result in values(reading).into_iter().filter(|_| !matches!(reading.events.last(), Some(Event::Invoke(_)))) {
        say("This is pushed.".into(), "result", Some(result));
    }
    let (body, operands) = (lines.concat(), Vec::from_iter(operands.iter().map(|&it| term(it))).join(" "));
    let asks = used.iter().any(|&it| {
        ["class-of", "length-of", "is-instance", "component-kind", "can-hold"]
            .iter()
            .any(|name| term(it).contains(name))
    });
    format!(
        "; The rule of `{}`. Its operands, with the top of the stack last: {}.\n(set-logic ALL)\n{}{}{body}",
        sample.text,
        if operands.is_empty() { "none" } else { &operands },
        if asks { smt::QUESTIONS } else { "" },
        smt::declarations(used),
    )
}
