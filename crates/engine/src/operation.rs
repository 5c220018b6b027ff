//! The operations that there are, and the function that carries out each.

use crate::execute::{Handler, arithmetic, calls, control, heap, traps};
use jvmspec_model::machine::Kind;
use jvmspec_model::machine::primitives::Binary::{self, *};
use jvmspec_model::machine::primitives::Sort::{self, *};
use jvmspec_model::machine::primitives::Unary::{self, *};

/// The outcomes of comparing two values, as bits of a set.
pub(crate) const BELOW: u8 = 1;
pub(crate) const EQUAL: u8 = 2;
pub(crate) const ABOVE: u8 = 4;
pub(crate) const UNORDERED: u8 = 8;

/// What an operation does, apart from its operands. A `bool` says whether its last operand is a constant, unless noted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Operation {
    /// Copies a register or a constant. The first flag says whether that is a `long` or `double`.
    Copy(bool, bool),
    /// Applies a primitive.
    Unary(Unary, Sort),
    /// Applies a primitive. A shift takes only the low bits of its distance.
    Binary(Binary, Sort, bool),
    /// `a - a / b * b`.
    Remainder(Sort, bool),
    /// Gives one of four numbers, by the outcome of a comparison.
    Compare(Sort),
    /// Gives a constant if a comparison with another has one of some outcomes, and otherwise a register.
    Replace(Sort),
    /// Gives one of two registers, by a third.
    Select(Sort),

    /// Jumps if a comparison of integers has one of these outcomes.
    Branch(Sort, u8, bool),
    /// The same for floating-point numbers, with the outcomes as an operand.
    BranchFloating(Sort, bool),
    Jump,
    /// Takes one of the jumps that follow it, by their place.
    Table,
    /// The same, by a search for their keys.
    Search,
    /// Leaves the instruction to the plain step.
    HandBack,
    /// Does so if a test from outside holds.
    Trap,

    Length,
    IsInstance,
    /// Hands back unless a reference is `null` or an instance.
    CheckInstance,
    /// Hands back unless a reference is `null` or fits an array.
    CheckComponent,
    /// Hands back unless a class may be used.
    CheckInitialized,
    /// Reads a variable of the method area. The flag says whether that is a `long` or `double`.
    GetGlobal(bool),
    PutGlobal,
    GetField(Kind),
    GetComponent(Kind),
    /// Writes so many bytes.
    PutField(u8, bool),
    PutComponent(u8, bool),
    /// Writes a byte, of which an array of `boolean` takes only some bits.
    PutByteOrBoolean,
    New,
    NewArray,
    EnterMonitor,
    ExitMonitor,

    /// The flag says whether it hands back if its first argument is `null`.
    Call(bool),
    CallSelected,
    CallLinker,
    /// Calls a native method that needs no frame, and has a result of this width.
    CallNative(u8),
    /// The same, as the whole code of that method.
    Native,
    /// Empties the local variables that a call does not.
    Clear,
    /// Enters the monitor of a `synchronized` method.
    EnterMethod,
    /// Returns a value of this width.
    Return(u8),
    /// The same from a method that may hold monitors.
    ReturnLocked,
}

/// Lists the primitives of which there is an operation, and makes the function that finds its handler.
macro_rules! handlers {
    ($($pattern:ident $(($($argument:expr),*))? => $handler:expr,)*) => {
        &[$((Operation::$pattern $(($($argument),*))?, $handler as Handler)),*]
    };
}

/// The two operations, without and with a constant, for each of some places in a table.
macro_rules! for_each {
    ($make:ident: $($n:literal)*) => { [$($make::<$n, false>(), $make::<$n, true>()),*] };
}

#[rustfmt::skip]
pub(crate) const UNARY: [(Unary, Sort); 20] = [
    (Negate, Int), (Negate, Long), (Negate, Float), (Negate, Double), (Abs, Float), (Abs, Double),
    (LowBits(8), Int), (LowBits(16), Int),
    (Convert(Long), Int), (Convert(Float), Int), (Convert(Double), Int),
    (Convert(Int), Long), (Convert(Float), Long), (Convert(Double), Long),
    (Convert(Int), Float), (Convert(Long), Float), (Convert(Double), Float),
    (Convert(Int), Double), (Convert(Long), Double), (Convert(Float), Double),
];

#[rustfmt::skip]
pub(crate) const BINARY: [(Binary, Sort); 30] = [
    (Add, Int), (Subtract, Int), (Multiply, Int), (Divide, Int), (And, Int), (Or, Int), (Xor, Int),
    (ShiftLeft, Int), (ShiftRight, Int), (ShiftRightUnsigned, Int),
    (Add, Long), (Subtract, Long), (Multiply, Long), (Divide, Long), (And, Long), (Or, Long), (Xor, Long),
    (ShiftLeft, Long), (ShiftRight, Long), (ShiftRightUnsigned, Long),
    (Add, Float), (Subtract, Float), (Multiply, Float), (Divide, Float), (NearestRemainder, Float),
    (Add, Double), (Subtract, Double), (Multiply, Double), (Divide, Double), (NearestRemainder, Double),
];

pub(crate) const NUMBERS: [Sort; 4] = [Int, Long, Float, Double];

/// The kinds of variable. One of `boolean` is read as one of `byte`.
pub(crate) const KINDS: [Kind; 8] =
    [Kind::Byte, Kind::Char, Kind::Short, Kind::Int, Kind::Float, Kind::Reference, Kind::Long, Kind::Double];

type Entry = (Operation, Handler);

/// A primitive of one operand never has a constant for it, so the flag picks the second half of the table.
fn unary<const N: usize, const SECOND: bool>() -> Entry {
    let (primitive, sort) = UNARY[N + 10 * usize::from(SECOND)];
    (Operation::Unary(primitive, sort), arithmetic::unary::<N, SECOND>)
}

fn binary<const N: usize, const CONSTANT: bool>() -> Entry {
    (Operation::Binary(BINARY[N].0, BINARY[N].1, CONSTANT), arithmetic::binary::<N, CONSTANT>)
}

fn remainder<const N: usize, const CONSTANT: bool>() -> Entry {
    (Operation::Remainder(NUMBERS[N], CONSTANT), arithmetic::remainder::<N, CONSTANT>)
}

fn branch_int<const OUTCOMES: u8, const CONSTANT: bool>() -> Entry {
    (Operation::Branch(Int, OUTCOMES, CONSTANT), control::branch::<0, OUTCOMES, CONSTANT>)
}

fn branch_long<const OUTCOMES: u8, const CONSTANT: bool>() -> Entry {
    (Operation::Branch(Long, OUTCOMES, CONSTANT), control::branch::<1, OUTCOMES, CONSTANT>)
}

fn branch_floating<const N: usize, const CONSTANT: bool>() -> Entry {
    (Operation::BranchFloating(NUMBERS[N], CONSTANT), control::branch_floating::<N, CONSTANT>)
}

fn get<const N: usize, const IS_COMPONENT: bool>() -> Entry {
    match IS_COMPONENT {
        false => (Operation::GetField(KINDS[N]), heap::get_field::<N>),
        true => (Operation::GetComponent(KINDS[N]), heap::get_component::<N>),
    }
}

fn put_field<const SIZE: usize, const CONSTANT: bool>() -> Entry {
    (Operation::PutField(SIZE as u8, CONSTANT), heap::put_field::<SIZE, CONSTANT>)
}

fn put_component<const SIZE: usize, const CONSTANT: bool>() -> Entry {
    (Operation::PutComponent(SIZE as u8, CONSTANT), heap::put_component::<SIZE, CONSTANT>)
}

const OTHERS: &[Entry] = handlers! {
    Copy(false, false) => arithmetic::copy::<false, false>,
    Copy(false, true) => arithmetic::copy::<false, true>,
    Copy(true, false) => arithmetic::copy::<true, false>,
    Copy(true, true) => arithmetic::copy::<true, true>,
    Compare(Long) => arithmetic::compare::<1>,
    Compare(Float) => arithmetic::compare::<2>,
    Compare(Double) => arithmetic::compare::<3>,
    Replace(Float) => arithmetic::replace::<2>,
    Replace(Double) => arithmetic::replace::<3>,
    Select(Float) => arithmetic::select::<2>,
    Select(Double) => arithmetic::select::<3>,
    Jump => control::jump,
    Table => control::table,
    Search => control::search,
    HandBack => control::hand_back,
    Trap => traps::trap,
    Length => heap::length,
    IsInstance => heap::is_instance,
    CheckInstance => heap::check_instance,
    CheckComponent => heap::check_component,
    CheckInitialized => heap::check_initialized,
    GetGlobal(false) => heap::get_global::<false>,
    GetGlobal(true) => heap::get_global::<true>,
    PutGlobal => heap::put_global,
    PutComponent(1, true) => heap::put_component::<1, true>,
    PutByteOrBoolean => heap::put_byte_or_boolean,
    New => heap::new,
    NewArray => heap::new_array,
    EnterMonitor => heap::enter_monitor,
    ExitMonitor => heap::exit_monitor,
    Call(false) => calls::call::<false>,
    Call(true) => calls::call::<true>,
    CallSelected => calls::call_selected,
    CallLinker => calls::call_linker,
    CallNative(0) => calls::call_native::<0>,
    CallNative(1) => calls::call_native::<1>,
    CallNative(2) => calls::call_native::<2>,
    Native => calls::native,
    Clear => calls::clear,
    EnterMethod => calls::enter_method,
    Return(0) => calls::complete::<0>,
    Return(1) => calls::complete::<1>,
    Return(2) => calls::complete::<2>,
    ReturnLocked => calls::complete_locked,
};

static HANDLERS: std::sync::LazyLock<rustc_hash::FxHashMap<Operation, Handler>> = std::sync::LazyLock::new(|| {
    let all: [&[Entry]; 10] = [
        &for_each!(unary: 0 1 2 3 4 5 6 7 8 9),
        &for_each!(binary: 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26 27 28 29),
        &for_each!(remainder: 0 1),
        &for_each!(branch_int: 1 2 3 4 5 6),
        &for_each!(branch_long: 1 2 3 4 5 6),
        &for_each!(branch_floating: 2 3),
        &for_each!(get: 0 1 2 3 4 5 6 7),
        &for_each!(put_field: 1 2 4 8),
        &for_each!(put_component: 2 4 8),
        OTHERS,
    ];
    all.into_iter().flatten().copied().collect()
});

impl Operation {
    /// Every operation.
    pub fn all() -> impl Iterator<Item = Operation> {
        HANDLERS.keys().copied()
    }

    /// The function that carries it out, if there is such an operation.
    pub(crate) fn handler(self) -> Option<Handler> {
        HANDLERS.get(&self).copied()
    }
}
