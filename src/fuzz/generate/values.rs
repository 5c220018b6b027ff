//! Constants at the boundaries of their types, and expressions over them.

use super::body::{Body, after, family};
use super::{Draft, instantiate};
use crate::asm::{Constant, Insn, Kind, OBJECT, Op, Operand};
use crate::op;
use std::sync::LazyLock;

/// The kinds of the operands and of the result, if `op` is arithmetic, a conversion or a comparison that gives a value.
pub fn signature(op: Op) -> Option<(Vec<Kind>, Kind)> {
    if !(op!("iadd")..=op!("dcmpg")).contains(&op) || op == op!("iinc") {
        return None;
    }
    let kind = |letter: &str| Kind::ALL["ilfd".find(letter).unwrap_or(0)];
    let (first, rest) = op.mnemonic().split_at(1);
    let first = kind(first);
    Some(match rest {
        "neg" => (vec![first], first),
        "shl" | "shr" | "ushr" => (vec![first, Kind::Int], first),
        "cmp" | "cmpl" | "cmpg" => (vec![first, first], Kind::Int),
        _ if rest.starts_with('2') => (vec![first], kind(&rest[1..])),
        _ => (vec![first, first], first),
    })
}

/// For each kind, the operations that give it.
static OPERATIONS: LazyLock<[Vec<Op>; 5]> = LazyLock::new(|| {
    Kind::ALL.map(|kind| Op::all().filter(|&op| signature(op).is_some_and(|(_, result)| result == kind)).collect())
});

/// The powers of two near which a type ends or loses precision, and those near which a shift wraps.
const EDGES: [u32; 11] = [0, 5, 6, 7, 8, 15, 16, 24, 31, 32, 63];

impl Draft<'_> {
    fn long(&mut self) -> i64 {
        let rng = &mut self.rng;
        let magnitude = match rng.u8(..8) {
            0 | 1 => rng.i64(0..8),
            2 => rng.i64(..),
            3 => rng.i64(..) >> rng.u8(..64),
            // Halfway between two floats or doubles, or just past that.
            4 => ((1 << rng.choice([24, 53]).unwrap_or(24) | rng.i64(0..4)) << rng.u8(..39)) | rng.i64(0..2),
            _ => (1_i64 << EDGES[rng.usize(..EDGES.len())]).wrapping_add(rng.i64(-1..=1)),
        };
        if rng.bool() { magnitude } else { magnitude.wrapping_neg() }
    }

    pub fn int(&mut self) -> i32 {
        if self.one_in(8) { self.pick(&[i32::MIN, i32::MAX, -1]) } else { self.long() as i32 }
    }

    fn double(&mut self) -> f64 {
        let floats = [f32::MAX, f32::MIN_POSITIVE, f32::from_bits(1)].map(f64::from);
        let magnitude = match self.rng.u8(..8) {
            0 | 1 => self.pick(&[0.0, f64::NAN, f64::INFINITY]),
            2 => self.pick(&[f64::MAX, f64::MIN_POSITIVE, f64::from_bits(1), 0.1, 1.0 - f64::EPSILON / 2.0]),
            3 => self.pick(&floats),
            4 => f64::from_bits(self.rng.u64(..)),
            5 => f64::from(self.rng.u8(..32)) / 4.0,
            _ => self.long() as f64 + self.pick(&[0.0, 0.5]),
        };
        if self.rng.bool() { magnitude } else { -magnitude }
    }

    /// A number for the constant pool.
    pub fn number(&mut self, kind: Kind) -> Constant {
        match kind {
            Kind::Long => Constant::Long(self.long()),
            Kind::Float if self.one_in(8) => Constant::Float(self.rng.u32(..)),
            // The bits of a NaN that the processor has narrowed may vary, and a case must not.
            Kind::Float => match self.double() {
                value if value.is_nan() => Constant::Float(0x7FC0_0000),
                value => Constant::Float((value as f32).to_bits()),
            },
            Kind::Double => Constant::Double(self.double().to_bits()),
            _ => Constant::Integer(self.int()),
        }
    }
}

impl Body<'_, '_> {
    /// Pushes a constant, or a new object.
    pub fn constant(&mut self, kind: Kind) {
        let insn = match (kind, self.draft.rng.u8(..6)) {
            (Kind::Int, _) => Insn::int(self.draft.int()),
            (Kind::Reference, 0) => op!("aconst_null").into(),
            (Kind::Reference, 1) => {
                instantiate(&mut self.code, OBJECT);
                return;
            }
            (Kind::Reference, 2) => return self.any_array(),
            (Kind::Reference, _) => Insn::ldc(Constant::string(self.draft.pick(&["", "a", "\0\u{e9}\u{1f600}"]))),
            _ => Insn::ldc(self.draft.number(kind)),
        };
        self.push(insn);
    }

    /// Pushes a constant with `op`, and gives its kind.
    pub fn constant_by(&mut self, op: Op) -> Kind {
        let (kind, operand) = match op.mnemonic() {
            "bipush" => (Kind::Int, Operand::Int((self.draft.int() as i8).into())),
            "sipush" => (Kind::Int, Operand::Int(self.draft.int() as i16)),
            name @ ("ldc" | "ldc_w" | "ldc2_w") => {
                let kinds = if name == "ldc2_w" { [Kind::Long, Kind::Double] } else { [Kind::Int, Kind::Float] };
                let kind = self.draft.pick(&kinds);
                (kind, Operand::Constant(self.draft.number(kind)))
            }
            name => (Kind::ALL["ilfd".find(&name[..1]).unwrap_or(4)], Operand::None),
        };
        self.push(Insn::new(op, operand));
        kind
    }

    /// Pushes any value of a kind.
    pub fn value(&mut self, kind: Kind) -> &mut Self {
        self.expression(kind, 1);
        self
    }

    fn expression(&mut self, kind: Kind, depth: u8) {
        match self.draft.rng.u8(..16) {
            0..3 if depth > 0 && kind != Kind::Reference => {
                let op = self.draft.pick(&OPERATIONS[kind as usize]);
                self.operation(op, depth - 1);
            }
            3 if depth > 0 => {
                let (otherwise, end, test) = (self.code.label(), self.code.label(), self.any_test());
                self.condition(test, 0);
                self.push(Insn::jump(test, otherwise)).expression(kind, 0);
                self.push(Insn::jump(op!("goto"), end)).push(otherwise).expression(kind, 0);
                self.push(end);
            }
            4..9 => {
                let index = self.variable(kind);
                self.push(Insn::load(kind, index));
            }
            _ => self.constant(kind),
        }
    }

    /// Pushes operands for an instruction that has a [`signature`], and executes it.
    pub fn operation(&mut self, op: Op, depth: u8) {
        let operands = signature(op).map_or(Vec::new(), |signature| signature.0);
        let divides = ["idiv", "irem", "ldiv", "lrem"].contains(&op.mnemonic());
        if divides && self.draft.one_in(8) {
            let (least, minus_one) = match operands[0] {
                Kind::Int => (Constant::Integer(i32::MIN), Constant::Integer(-1)),
                _ => (Constant::Long(i64::MIN), Constant::Long(-1)),
            };
            self.push(Insn::ldc(least)).push(Insn::ldc(minus_one));
        } else {
            self.operands(&operands, depth);
        }
        self.push(op);
    }

    /// Two operands of one kind are often equal.
    fn operands(&mut self, kinds: &[Kind], depth: u8) {
        match *kinds {
            [first, second] if first == second && self.draft.one_in(6) => {
                self.expression(first, depth);
                self.push(if first.slots() == 1 { op!("dup") } else { op!("dup2") });
            }
            _ => kinds.iter().for_each(|&kind| self.expression(kind, depth)),
        }
    }

    /// Any conditional branch.
    pub fn any_test(&mut self) -> Op {
        match self.draft.one_in(8) {
            true => after(op!("ifnull"), self.draft.rng.u8(..2)),
            false => self.draft.pick(&family(op!("ifeq"), op!("if_acmpne"))),
        }
    }

    /// Pushes the operands of a conditional branch.
    pub fn condition(&mut self, test: Op, depth: u8) {
        match test {
            _ if test <= op!("ifle") && self.draft.rng.bool() => {
                let comparison = after(op!("lcmp"), self.draft.rng.u8(..5));
                self.operation(comparison, 0);
            }
            _ if test <= op!("ifle") => self.operands(&[Kind::Int], depth),
            _ if test <= op!("if_icmple") => self.operands(&[Kind::Int; 2], depth),
            _ if test <= op!("if_acmpne") => self.operands(&[Kind::Reference; 2], depth),
            _ => self.operands(&[Kind::Reference], depth),
        }
    }
}
