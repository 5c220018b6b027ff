//! A truth as a question for the solver.

use super::*;
use jvmspec_proofs::smt;
use std::collections::{BTreeMap, BTreeSet};

/// The function that says whether two floating-point numbers are the same value.
pub const SAME: &str = "same";

/// A script that asserts a truth.
pub struct Query {
    pub script: String,
    /// The nodes whose values say what the inputs are, and their names in the script.
    pub wanted: Vec<(Id, String)>,
    /// Whether costly operations have become unknown functions, so that the script may hold where the truth does not.
    pub is_loose: bool,
}

/// The bits that the solver has found for unknowns, reads and functions, and for their operands.
pub type Model = BTreeMap<Id, u64>;

impl Graph {
    /// Asks whether `truth` can hold. With `loosen`, what is costly to reason about is taken as an unknown function.
    pub fn query(&self, truth: Id, loosen: bool) -> Query {
        let (mut needed, mut rest) = (BTreeSet::new(), vec![truth]);
        while let Some(id) = rest.pop() {
            if needed.insert(id) {
                rest.extend(&self.node(id).parts);
            }
        }
        let (mut script, mut functions) = (String::new(), FxHashMap::default());
        let (mut wanted, mut is_loose) = (BTreeMap::new(), false);
        for id in needed {
            let Node { op, sort, ref parts } = *self.node(id);
            let names: Vec<String> = parts.iter().map(|part| format!("n{}", part.0)).collect();
            let is_costly = self.is_costly(id, loosen);
            is_loose |= is_costly && loosen;
            let text = match op {
                Op::Constant(bits) => smt::constant(sort, bits),
                Op::Unary(operation) if !is_costly => smt::unary(operation, self.sort(parts[0]), &names[0]),
                Op::Binary(operation) if !is_costly => {
                    smt::binary(operation, self.sort(parts[0]), &names[0], &names[1])
                }
                Op::Select | Op::Decision => format!("(ite {})", names.join(" ")),
                Op::Function(key) if self.text(key) == SAME => format!("(= {})", names.join(" ")),
                _ => {
                    let sorts: Vec<&str> = parts.iter().map(|&part| smt::sort(self.sort(part))).collect();
                    let (count, bits) = (functions.len(), smt::sort(smt::bits_of(sort)));
                    let function = *functions.entry((op, sort, sorts.clone())).or_insert_with(|| {
                        script += &format!("(declare-fun f{count} ({}) {bits})\n", sorts.join(" "));
                        count
                    });
                    let call = |names: &[String]| match names {
                        [] => format!("f{function}"),
                        _ => format!("(f{function} {})", names.join(" ")),
                    };
                    script += &format!("(define-fun b{} () {bits} {})\n", id.0, call(&names));
                    if matches!(op, Op::Binary(operation) if arithmetic::commutes(operation)) {
                        script += &format!("(assert (= b{} {}))\n", id.0, call(&[names[1].clone(), names[0].clone()]));
                    } else if !is_costly {
                        let operands = parts.iter().zip(&names).filter(|(part, _)| !self.sort(**part).is_floating());
                        wanted.extend(operands.map(|(&part, name)| (part, name.clone())));
                        wanted.insert(id, format!("b{}", id.0));
                    }
                    smt::from_bits(sort, &format!("b{}", id.0))
                }
            };
            script += &format!("(declare-const n{0} {1})\n(assert (= n{0} {text}))\n", id.0, smt::sort(sort));
            match op {
                Op::Literal(_) | Op::New { .. } => script += &format!("(assert (distinct n{} #x00000000))\n", id.0),
                Op::Function(key) if self.text(key) == "length" => {
                    script += &format!("(assert (bvsge n{} #x00000000))\n", id.0);
                }
                _ => {}
            }
        }
        script += &format!("(assert n{})", truth.0);
        Query { script, wanted: wanted.into_iter().collect(), is_loose }
    }

    /// The remainder of floating-point numbers is beyond solvers in any case.
    fn is_costly(&self, id: Id, loosen: bool) -> bool {
        let Node { op, sort, ref parts } = *self.node(id);
        match op {
            Op::Binary(Binary::NearestRemainder) => true,
            Op::Binary(Binary::Multiply | Binary::Divide) => {
                loosen && (sort.is_floating() || self.bits(parts[1]).is_none())
            }
            Op::Binary(Binary::Add) => loosen && sort.is_floating(),
            Op::Unary(Unary::Convert(_)) => loosen && (sort.is_floating() || self.sort(parts[0]).is_floating()),
            _ => false,
        }
    }
}
