//! A method in register form.
//!
//! The registers of a frame are its local variables, then the entries of its operand stack, then temporaries. A
//! register is two words: the bits of its value, and the [`Type`] that was last written there. No operation reads the
//! second. It is there for the way back, since a plain frame also shows the variables that are no longer of use.

use crate::execute::Handler;
use jvmspec_model::linking::Selection;
use jvmspec_model::machine::{ClassId, MethodId, Type};

/// A register, by the place of its first word in the frame.
pub(crate) type Register = u16;

/// The register with this number.
pub(crate) fn register(number: usize) -> Register {
    2 * number as u16
}

/// The most registers that a frame may have.
pub(crate) const MOST_REGISTERS: usize = 30_000;

/// One operation. Its handler says what the other fields mean: usually `d` is written, and `a`, `b` and `c` are read.
#[derive(Clone, Copy)]
pub(crate) struct Op {
    pub handler: Handler,
    pub fields: Fields,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Fields {
    pub d: Register,
    pub a: Register,
    pub b: Register,
    pub c: u16,
    /// A constant operand.
    pub constant: u64,
    /// The operation that is jumped to, or another number.
    pub target: u32,
    /// What a jump, or coming back from a call, adds to the steps that are left.
    pub steps: i32,
}

/// Where an entry of the operand stack is at some point.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Source {
    Register(Register),
    Constant(u64),
}

/// A moment between two instructions, at which the registers can be turned into a plain frame and back.
///
/// Steps are paid for in advance, a stretch at a time: from where control arrives up to the next call, return or
/// unconditional jump. Whatever leaves a stretch early gets the rest back.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Point {
    pub pc: u32,
    /// How many steps from here on have been paid for.
    pub paid: i32,
    /// Which of [`Code::operands`] are the operand stack.
    pub stack: (u32, u32),
    /// Whether local variable 0 is the receiver of a constructor, and is not yet initialized.
    pub this_is_uninitialized: bool,
}

/// An instance method that is invoked, and the interface that its receiver must implement, if that is left to check.
pub(crate) type Selector = (Selection, Option<ClassId>);

/// The test of a trap, and what its instruction uses.
pub(crate) type Trap = (crate::Test, Option<crate::Accessed>);

/// The code of one method.
#[derive(Clone, Default)]
pub(crate) struct Code {
    pub ops: Box<[Op]>,
    /// The steps of its first stretch.
    pub first_steps: i32,
    /// The bytes of stack that its frame counts as.
    pub size: i32,
    /// The first register after the arguments.
    pub after_arguments: Register,
    pub method: MethodId,
    /// For each operation that can stop, the point at which the frame is then.
    pub exits: Box<[u32]>,
    pub points: Box<[Point]>,
    pub operands: Box<[(Type, Source)]>,
    /// For each instruction at which a plain frame can enter: the operation, and the point.
    pub entries: Box<[Option<(u32, u32)>]>,
    pub selectors: Box<[Selector]>,
    /// The methods that it has taken in, whose frames never exist.
    pub inlined: Box<[MethodId]>,
    /// The methods that it takes to be overridden by none.
    pub assumes: Box<[MethodId]>,
    pub traps: Box<[Trap]>,
    /// Whether it hands back at an instruction that was not yet linked.
    pub has_gaps: bool,
    /// How many times the method was compiled before.
    pub generation: u8,
}

impl Code {
    /// Whether a plain frame can enter at this instruction.
    #[inline]
    pub fn has_entry(&self, pc: u32) -> bool {
        self.entries.get(pc as usize).is_some_and(Option::is_some)
    }

    /// The operand stack at `point`.
    pub fn stack_at(&self, point: &Point) -> &[(Type, Source)] {
        &self.operands[point.stack.0 as usize..point.stack.1 as usize]
    }
}
