//! Which local variables may yet be read. What an instruction loads, stores and goes on to is read off its rule.

use crate::model::instructions::execute;
use crate::model::linking::Current;
use crate::model::machine::{Machine, MethodId, Type};
use jvmspec_terms::{Event, Reading, Terms};

/// So many variables are looked at. A set of them is a `u64`.
pub const VARIABLES: usize = 64;

/// What one instruction means for the life of variables.
#[derive(Default)]
struct Flow {
    loads: u64,
    stores: u64,
    /// The instructions that may follow it, handlers aside.
    next: Vec<usize>,
}

/// The live variables before each instruction. With subroutines nothing is known.
pub fn liveness(m: &Machine, method: MethodId) -> Vec<u64> {
    let (Some(code), Some(attribute), terms) = (m.bytecode(method), m.code(method), Terms::default()) else {
        return Vec::new();
    };
    let flows = (0..).zip(&code.instructions).map(|(pc, &instruction)| {
        // No rule that uses a local variable, or that cannot go on to the next instruction, takes two operands.
        let mut operands = [Type::None, Type::Int, Type::Reference, Type::Long, Type::Float, Type::Double].into_iter();
        let reading = operands.find_map(|operand| {
            let mut reading = Reading::new(&terms, Some(Current { m, method, pc }));
            reading.next_variable = 1 << 16;
            reading.push_unknown(operand);
            execute(&mut reading, instruction).is_ok().then_some(reading)
        });
        let next = instruction.target().map(|target| target.0 as usize).into_iter().chain([pc as usize + 1]).collect();
        let flow = Flow { next, ..Flow::default() };
        if let Some(reading) = reading { flow.after(&reading) } else { Some(flow) }
    });
    let Some(flows) = flows.collect::<Option<Vec<Flow>>>() else { return Vec::new() };
    let (mut live, mut has_changed) = (vec![0; flows.len()], true);
    while std::mem::take(&mut has_changed) {
        for (index, flow) in flows.iter().enumerate().rev() {
            let add = |all, index: usize| all | live.get(index).unwrap_or(&0);
            let covering = attribute.exception_table.iter().filter(|handler| handler.covers(code.pcs[index]));
            let before = flow.next.iter().copied().fold(0, add) & !flow.stores | flow.loads;
            let before = covering.filter_map(|handler| code.index_of(handler.handler_pc)).fold(before, add);
            has_changed |= std::mem::replace(&mut live[index], before) != before;
        }
    }
    live
}

impl Flow {
    /// Takes in what a rule has asked for, unless that is to return from a subroutine.
    fn after(mut self, reading: &Reading) -> Option<Flow> {
        let mut values = reading.stack.clone();
        for event in &reading.events {
            match event {
                &Event::SetLocal(index, value) => {
                    self.stores |= 1_u64.checked_shl(index.into()).unwrap_or(0);
                    values.push(value);
                }
                Event::Jump(condition, target) if condition.bits() == Some(1) => self.next = vec![target.0 as usize],
                Event::Switch { cases, default, .. } => {
                    self.next = cases.iter().map(|case| case.1).chain([*default]).map(|to| to.0 as usize).collect();
                }
                Event::Complete(_) | Event::Throw(_) => self.next.clear(),
                Event::JumpToAddress(_) => return None,
                _ => {}
            }
        }
        let loaded = (0..VARIABLES as u32).filter(|&local| values.iter().any(|value| value.word.mentions(local)));
        self.loads = loaded.fold(0, |all, local| all | 1 << local);
        Some(self)
    }
}
