//! The type states on which an instruction is tried.

use crate::world::OPERANDS;
use jvmspec_model::classfile::Operands;
use jvmspec_model::verify::{Failure, Successors, Type, TypeRules, Types};
use jvmspec_proofs::samples::Sample;

/// As in the samples.
const MAX_STACK: usize = 8;
const MAX_LOCALS: usize = 6;

/// The types of the objects that the first two instructions of a method of samples make.
const NEW: [Type; 2] = [Type::Uninitialized(0), Type::Uninitialized(3)];

pub type Verify<'a> = dyn FnMut(&Types) -> Result<Successors, Failure> + 'a;

/// A type of each kind. Instructions that only move values get one class, and the others get all.
pub fn universe(rules: &mut TypeRules, sample: &Sample, in_constructor: bool) -> Vec<Type> {
    let moves = ["dup", "pop", "swap"].iter().any(|it| sample.opcode.mnemonic.starts_with(it));
    let named =
        [sample.class].into_iter().chain(OPERANDS.split(' ').filter(|_| !moves)).map(|it| rules.named(it.as_bytes()));
    let plain =
        [Type::Top, Type::Int, Type::Float, Type::Long, Type::Double, Type::Null, Type::ReturnAddress(0), NEW[0]];
    plain
        .into_iter()
        .chain((!moves).then_some(NEW[1]))
        .chain(in_constructor.then_some(Type::UninitializedThis))
        .chain(named)
        .collect()
}

fn slots(ty: Type) -> Vec<Type> {
    [ty, Type::Top][..ty.size()].to_vec()
}

/// Each state that the verifier accepts, with what it makes of it.
///
/// A stack grows by a value of each type for as long as the verifier finds it too short. Each such stack is also tried
/// with other values under it, and so full that it may overflow. Local variables hold each type in each place.
pub fn accepted(sample: &Sample, universe: &[Type], verify: &mut Verify) -> Vec<(Types, Successors)> {
    let (mnemonic, this) = (sample.opcode.mnemonic, universe.contains(&Type::UninitializedThis));
    let uses_locals = matches!(sample.opcode.operands, Operands::Local | Operands::Iinc | Operands::Wide)
        || ["load_", "store_"].iter().any(|it| mnemonic.contains(it));
    let mut layouts = vec![vec![NEW[0], Type::Long, Type::Top, NEW[1], universe[universe.len() - 1]]];
    if this {
        layouts.push(vec![Type::UninitializedThis, NEW[0]]);
    }
    let usual = layouts.clone();
    if uses_locals {
        let placed =
            |ty: Type| (0..=MAX_LOCALS - ty.size()).map(move |place| [vec![Type::Top; place], slots(ty)].concat());
        let few = if mnemonic.contains("store") || sample.text.contains("store") { 10 } else { universe.len() };
        layouts.extend(universe.iter().take(few).flat_map(|&ty| placed(ty)));
    }
    let (mut found, mut rest) = (Vec::new(), Vec::new());
    for locals in layouts {
        let flags: &[bool] = if locals.contains(&Type::UninitializedThis) {
            &[true]
        } else if this {
            &[false, true]
        } else {
            &[false]
        };
        rest.extend(flags.iter().map(|&this_uninit| Types { locals: locals.clone(), stack: Vec::new(), this_uninit }));
    }
    while let Some(types) = rest.pop() {
        let under = |values: &[Type]| Types { stack: [values, &types.stack].concat(), ..types.clone() };
        match verify(&types) {
            Ok(successors) => {
                let room = MAX_STACK.saturating_sub(types.stack.len());
                let fillings = (room.saturating_sub(2)..=room).map(|count| vec![Type::Int; count]);
                let others = [NEW.to_vec(), vec![Type::UninitializedThis; usize::from(types.this_uninit)]]
                    .into_iter()
                    .chain(fillings);
                let others = others
                    .filter(|it| {
                        (1..=room).contains(&it.len()) && types.stack.len() < 4 && usual.contains(&types.locals)
                    })
                    .map(|it| under(&it));
                found.extend(others.filter_map(|types| verify(&types).ok().map(|it| (types, it))).collect::<Vec<_>>());
                found.push((types, successors));
            }
            Err(Failure::Rejected(finding))
                if finding.wanted.is_some() && finding.found.is_none() && types.stack.len() < MAX_STACK - 1 =>
            {
                let possible = universe.iter().filter(|&&ty| ty != Type::UninitializedThis || types.this_uninit);
                rest.extend(possible.map(|&ty| under(&slots(ty))));
            }
            Err(_) => {}
        }
    }
    found
}
