//! Instructions with symbolic operands.

use super::{Constant, Label};
use jvmspec_model::classfile::{OPCODES, Operands, descriptor};
use std::fmt;

/// The [`Op`](crate::Op) with this mnemonic, looked up at compile time: `op!("iadd")`.
#[macro_export]
macro_rules! op {
    ($mnemonic:literal) => {
        const { $crate::Op::named($mnemonic).expect("no opcode has this mnemonic") }
    };
}

/// One of the 202 opcodes.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Op(u8);

impl Op {
    /// The opcode of that value.
    pub fn new(value: u8) -> Option<Op> {
        (usize::from(value) < OPCODES.len()).then_some(Op(value))
    }

    /// The opcode of that mnemonic, in either case. The search is linear; [`op!`](crate::op) makes it at compile time.
    pub const fn named(mnemonic: &str) -> Option<Op> {
        let mut value = 0;
        while value < OPCODES.len() {
            if OPCODES[value].mnemonic.eq_ignore_ascii_case(mnemonic) {
                return Some(Op(value as u8));
            }
            value += 1;
        }
        None
    }

    /// Every opcode, by rising value.
    pub fn all() -> impl Iterator<Item = Op> {
        (0..=u8::MAX).map_while(Op::new)
    }

    /// Its byte in a code array.
    pub fn value(self) -> u8 {
        self.0
    }

    /// Its name, such as `iload_2`.
    pub fn mnemonic(self) -> &'static str {
        OPCODES[usize::from(self.0)].mnemonic
    }

    /// What follows it.
    pub fn operands(self) -> Operands {
        OPCODES[usize::from(self.0)].operands
    }

    /// Whether the next instruction can run after it, as it does after `jsr`.
    pub fn falls_through(self) -> bool {
        ![op!("goto"), op!("goto_w"), op!("athrow")].contains(&self) && !(op!("ret")..=op!("return")).contains(&self)
    }

    /// Of a conditional branch: the one that jumps exactly when this one does not.
    pub fn opposite(self) -> Option<Op> {
        if (op!("ifeq")..=op!("if_acmpne")).contains(&self) {
            Some(Op(((self.0 + 1) ^ 1) - 1))
        } else {
            (op!("ifnull")..=op!("ifnonnull")).contains(&self).then_some(Op(self.0 ^ 1))
        }
    }
}

impl fmt::Debug for Op {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.mnemonic())
    }
}

/// The kinds of value that have loads and stores of their own, in the order of those opcodes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Kind {
    /// `int` and the narrower types.
    Int,
    /// `long`.
    Long,
    /// `float`.
    Float,
    /// `double`.
    Double,
    /// Objects, arrays and `null`.
    Reference,
}

impl Kind {
    /// All five, in order.
    pub const ALL: [Kind; 5] = [Kind::Int, Kind::Long, Kind::Float, Kind::Double, Kind::Reference];

    /// The number of local variables, or units of operand stack, that a value takes.
    pub fn slots(self) -> u16 {
        if matches!(self, Kind::Long | Kind::Double) { 2 } else { 1 }
    }
}

/// The table of a switch. A `tableswitch` starts at the first key and counts up from it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Switch {
    /// The keys and where they go, written in this order.
    pub cases: Vec<(i32, Label)>,
    /// Where any other key goes.
    pub default: Label,
}

/// What an instruction has after its opcode.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Operand {
    /// Nothing.
    None,
    /// The number of `bipush` or `sipush`, or the type code of `newarray`.
    Int(i16),
    /// A local variable.
    Local(u16),
    /// The local variable of `iinc`, and what is added to it.
    Iinc(u16, i16),
    /// A constant, class, field, method or call site.
    Constant(Constant),
    /// The method and count of `invokeinterface`, or the class and dimensions of `multianewarray`.
    Counted(Constant, u8),
    /// The target of a branch.
    Jump(Label),
    /// The table of a switch.
    Switch(Box<Switch>),
}

/// One instruction. It takes its long form (`wide`, `ldc_w`, `goto_w`) by itself when the operand needs that.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Insn {
    /// The opcode; under `wide`, the one that it modifies.
    pub op: Op,
    /// The operand, which must be of the kind that the opcode takes.
    pub operand: Operand,
    /// Whether to write `wide` even where it is not needed.
    pub wide: bool,
}

impl From<Op> for Insn {
    fn from(op: Op) -> Insn {
        Insn::new(op, Operand::None)
    }
}

impl Insn {
    /// Any instruction.
    pub fn new(op: Op, operand: Operand) -> Insn {
        Insn { op, operand, wide: false }
    }

    /// An instruction on a constant, class, field, method or call site. `invokeinterface` gets its count.
    pub fn with(op: Op, constant: Constant) -> Insn {
        if op.operands() != Operands::Invokeinterface {
            return Insn::new(op, Operand::Constant(constant));
        }
        let arguments = constant.member().map_or(0, |method| descriptor::parameter_slots(&method.descriptor));
        Insn::new(op, Operand::Counted(constant, (arguments + 1) as u8))
    }

    /// A branch.
    pub fn jump(op: Op, target: Label) -> Insn {
        Insn::new(op, Operand::Jump(target))
    }

    /// The shortest instruction that pushes an `int`.
    pub fn int(value: i32) -> Insn {
        match value {
            -1..=5 => Op(op!("iconst_m1").0 + (value + 1) as u8).into(),
            -0x80..0x80 => Insn::new(op!("bipush"), Operand::Int(value as i16)),
            -0x8000..0x8000 => Insn::new(op!("sipush"), Operand::Int(value as i16)),
            _ => Insn::ldc(Constant::Integer(value)),
        }
    }

    /// `ldc` or `ldc2_w`, whichever suits the constant.
    pub fn ldc(constant: Constant) -> Insn {
        let two_slots = match &constant {
            Constant::Dynamic(computed) => descriptor::slots(&computed.descriptor) == 2,
            other => other.is_two_entries(),
        };
        Insn::with(if two_slots { op!("ldc2_w") } else { op!("ldc") }, constant)
    }

    /// The shortest load of a local variable.
    pub fn load(kind: Kind, index: u16) -> Insn {
        Insn::access(op!("iload"), op!("iload_0"), kind, index)
    }

    /// The shortest store to a local variable.
    pub fn store(kind: Kind, index: u16) -> Insn {
        Insn::access(op!("istore"), op!("istore_0"), kind, index)
    }

    fn access(general: Op, short: Op, kind: Kind, index: u16) -> Insn {
        match index {
            0..4 => Op(short.0 + kind as u8 * 4 + index as u8).into(),
            _ => Insn::new(Op(general.0 + kind as u8), Operand::Local(index)),
        }
    }

    /// The local variable that the instruction reads or writes, and as what. For `ret` that is a reference.
    pub fn local(&self) -> Option<(Kind, u16)> {
        let first = if self.op < op!("istore") { op!("iload") } else { op!("istore") };
        let place = usize::from(self.op.0.checked_sub(first.0)?);
        match (place, &self.operand) {
            (0..5, &Operand::Local(index)) => Some((Kind::ALL[place], index)),
            (5..25, _) => Some((Kind::ALL[(place - 5) / 4], (place as u16 - 5) % 4)),
            (_, &Operand::Local(index)) => Some((Kind::Reference, index)),
            (_, &Operand::Iinc(index, _)) => Some((Kind::Int, index)),
            _ => None,
        }
    }

    /// The constant that the instruction names.
    pub fn constant(&self) -> Option<&Constant> {
        match &self.operand {
            Operand::Constant(constant) | Operand::Counted(constant, _) => Some(constant),
            _ => None,
        }
    }

    /// The labels that the instruction can jump to.
    pub fn targets(&self) -> impl Iterator<Item = Label> {
        let (cases, last) = match &self.operand {
            Operand::Jump(target) => (&[][..], Some(*target)),
            Operand::Switch(switch) => (&switch.cases[..], Some(switch.default)),
            _ => (&[][..], None),
        };
        cases.iter().map(|case| case.1).chain(last)
    }
}
