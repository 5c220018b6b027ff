//! Expressions, with many of the shapes that a compiler rewrites.

use super::super::body::after;
use super::super::heap::kind_of;
use super::{ARRAYS, EVERYTHING, EXCEPTIONS, Loops, MARGIN, NUMBER, OFFSET, WIDE_TYPES, element_op};
use crate::asm::{Constant, Insn, Kind, Label, Op};
use crate::op;

/// Methods of the library that compilers replace with instructions, and whose results are fixed.
pub const INTRINSICS: [(&str, &str, &str); 22] = [
    ("java/lang/Math", "abs", "(I)I"),
    ("java/lang/Math", "min", "(II)I"),
    ("java/lang/Math", "max", "(II)I"),
    ("java/lang/Integer", "rotateLeft", "(II)I"),
    ("java/lang/Integer", "bitCount", "(I)I"),
    ("java/lang/Integer", "numberOfLeadingZeros", "(I)I"),
    ("java/lang/Integer", "numberOfTrailingZeros", "(I)I"),
    ("java/lang/Integer", "reverseBytes", "(I)I"),
    ("java/lang/Long", "bitCount", "(J)I"),
    ("java/lang/Long", "numberOfLeadingZeros", "(J)I"),
    ("java/lang/Math", "abs", "(J)J"),
    ("java/lang/Math", "min", "(JJ)J"),
    ("java/lang/Math", "max", "(JJ)J"),
    ("java/lang/Long", "rotateRight", "(JI)J"),
    ("java/lang/Long", "reverseBytes", "(J)J"),
    ("java/lang/Math", "abs", "(F)F"),
    ("java/lang/Math", "min", "(FF)F"),
    ("java/lang/Math", "max", "(FF)F"),
    ("java/lang/Math", "abs", "(D)D"),
    ("java/lang/Math", "min", "(DD)D"),
    ("java/lang/Math", "max", "(DD)D"),
    ("java/lang/Math", "sqrt", "(D)D"),
];

/// Distances of shifts, at and near the widths of the types.
const SHIFTS: [i32; 16] = [1, 1, 2, 3, 5, 7, 8, 9, 15, 16, 17, 24, 31, 32, 33, 63];

fn is_integral(kind: Kind) -> bool {
    matches!(kind, Kind::Int | Kind::Long)
}

impl Loops<'_, '_> {
    /// Mostly the kind of the first arrays, so that whole loops are of one kind.
    pub(super) fn likely_kind(&mut self) -> Kind {
        match self.arrays.first() {
            Some(element) if self.draft.rng.bool() => kind_of(element),
            _ if self.level < WIDE_TYPES => Kind::Int,
            _ => self.draft.pick(&[Kind::Int, Kind::Int, Kind::Int, Kind::Long, Kind::Long, Kind::Float, Kind::Double]),
        }
    }

    pub(super) fn variable(&mut self, kind: Kind) -> u16 {
        let indices: Vec<_> = self.variables.iter().filter(|it| it.0 == kind).map(|it| it.1).collect();
        self.draft.pick(&indices)
    }

    pub(super) fn constant(&mut self, kind: Kind) -> &mut Self {
        let small = self.draft.rng.i32(-3..12);
        match (kind, self.draft.one_in(3)) {
            (_, true) => self.int(small).convert(Kind::Int, kind),
            (Kind::Int, false) => {
                let value = self.draft.int();
                self.int(value)
            }
            _ => {
                let number = self.draft.number(kind);
                self.push(Insn::ldc(number))
            }
        }
    }

    pub(super) fn convert(&mut self, from: Kind, to: Kind) -> &mut Self {
        let place = 3 * from as u8 + to as u8 - u8::from(to > from);
        if from == to { self } else { self.push(after(op!("i2l"), place)) }
    }

    /// Narrows an `int` for a variable of this type, as a compiler of Java would.
    pub(super) fn narrow(&mut self, descriptor: &str) -> &mut Self {
        self.code.items.extend("BCS".find(descriptor).map(|place| after(op!("i2b"), place as u8).into()));
        self
    }

    /// Pushes an array, and an index that is within it during the warm-up.
    pub(super) fn array_and_index(&mut self, number: usize) -> &mut Self {
        let (array, near) =
            (self.first_array + number as u16, self.draft.pick(&[-9, -8, -4, -3, -2, -1, -1, 1, 1, 2, 3, 4, 8]));
        self.push(Insn::load(Kind::Reference, array));
        let form = self.draft.rng.u8(..if self.is_straight { 13 } else { 18 });
        let counters = self.counters.clone();
        let Some((counter, base)) = self.draft.rng.choice(counters).filter(|_| form != 12) else {
            return self.int(MARGIN + near);
        };
        let last = self.length() - MARGIN;
        let index =
            |it: &mut Self| _ = if base == 0 { it.load(counter) } else { it.load(counter).int(base).push(op!("isub")) };
        if form == 13 {
            self.int(last);
        }
        index(self);
        match form {
            0..6 => self,
            6..10 => self.int(near).push(op!("iadd")),
            10 | 11 => self.load(OFFSET).push(op!("iadd")),
            13 => self.push(op!("isub")),
            14 => self.int(2).push(op!("imul")).load(OFFSET).push(op!("isub")),
            15 => self.int(1).push(op!("ishr")),
            _ => self.expression(Kind::Int, 0).push(op!("ixor")).int(31).push(op!("iand")),
        }
    }

    /// Pushes a value whose operations nest at most `depth` deep.
    pub(super) fn expression(&mut self, kind: Kind, depth: u8) -> &mut Self {
        let Some(less) = depth.checked_sub(1) else { return self.operand(kind) };
        match self.draft.rng.u8(..if self.is_straight { 16 } else { 22 }) {
            0..3 if is_integral(kind) => self.expression(kind, less).shift(kind),
            3 if is_integral(kind) => self.expression(kind, less).shift(kind).shift(kind),
            4 if kind == Kind::Int => {
                let descriptor = self.draft.pick(&["B", "C", "S"]);
                self.expression(kind, less).narrow(descriptor)
            }
            5 => {
                let from = self.likely_kind();
                self.expression(from, less).convert(from, kind)
            }
            6 | 7 if self.level >= EVERYTHING => self.intrinsic(kind, less),
            8 => self.expression(kind, less).push(after(op!("ineg"), kind as u8)),
            9 | 10 => self.expression(kind, less).constant(kind).combine(kind),
            11 if is_integral(kind) && self.draft.rng.bool() => self.rotation(kind),
            16..19 => self.expression(kind, less).divide(kind),
            19.. => self.selection(kind, less),
            _ => self.expression(kind, less).expression(kind, less).combine(kind),
        }
    }

    fn operand(&mut self, kind: Kind) -> &mut Self {
        let fitting = |types: &[&str]| (0..types.len()).filter(|&it| kind_of(types[it]) == kind).collect::<Vec<_>>();
        let (arrays, scalars) = (fitting(&self.arrays), fitting(&self.scalars));
        let (array, scalar) = (self.draft.rng.choice(arrays), self.draft.rng.choice(scalars));
        let counter = self.draft.rng.choice(self.counters.clone());
        match (self.draft.rng.u8(..16), array, scalar, counter) {
            (0..6, Some(number), ..) | (6..10, Some(number), ..) if self.is_straight || self.draft.rng.bool() => {
                let load = element_op(op!("iaload"), self.arrays[number]);
                self.array_and_index(number).push(load)
            }
            (0..3 | 10, _, _, Some((counter, _))) => self.load(counter).convert(Kind::Int, kind),
            (11, _, Some(number), _) if self.level >= ARRAYS => {
                let field = self.scalar_field(number);
                self.push(Insn::with(op!("getstatic"), field))
            }
            (3 | 12, ..) => self.load(NUMBER).convert(Kind::Int, kind),
            (4 | 13 | 14, ..) => self.constant(kind),
            _ => {
                let variable = self.variable(kind);
                self.push(Insn::load(kind, variable))
            }
        }
    }

    /// Applies an operation that cannot throw to the two values at the top of the stack.
    pub(super) fn combine(&mut self, kind: Kind) -> &mut Self {
        let ops = [op!("iadd"), op!("iadd"), op!("isub"), op!("imul"), op!("iand"), op!("ior"), op!("ixor")];
        let op = self.draft.pick(&ops[..if is_integral(kind) { 7 } else { 4 }]);
        self.push(after(op, kind as u8))
    }

    fn shift(&mut self, kind: Kind) -> &mut Self {
        let (distance, op) = (self.draft.pick(&SHIFTS), self.draft.pick(&[op!("ishl"), op!("ishr"), op!("iushr")]));
        if self.draft.one_in(5) { self.load(NUMBER) } else { self.int(distance) }.push(after(op, kind as u8))
    }

    /// Two shifts of one variable that make a rotation, or nearly.
    fn rotation(&mut self, kind: Kind) -> &mut Self {
        let (value, distance) = (Insn::load(kind, self.variable(kind)), self.draft.pick(&SHIFTS));
        let back = self.draft.pick(&[0, 32, 64]) - distance;
        self.push(value.clone()).int(distance).push(after(op!("ishl"), kind as u8));
        self.push(value).int(back).push(after(op!("iushr"), kind as u8));
        let op = self.draft.pick(&[op!("ior"), op!("ior"), op!("ixor"), op!("iadd")]);
        self.push(after(op, kind as u8))
    }

    /// The divisor is a constant or is odd, or else is zero only when the offset is -1.
    fn divide(&mut self, kind: Kind) -> &mut Self {
        let divisor = Some(self.draft.int()).filter(|&it| it != 0).unwrap_or(7);
        match self.draft.rng.u8(..4) {
            0 if self.level >= EXCEPTIONS => self.load(OFFSET).int(1).push(op!("iadd")),
            1 => self.operand(Kind::Int).int(1).push(op!("ior")),
            _ => self.int(divisor),
        };
        // The remainder of floating-point numbers is a call, and slow.
        let op: Op = if is_integral(kind) && self.draft.rng.bool() { op!("irem") } else { op!("idiv") };
        self.convert(Kind::Int, kind).push(after(op, kind as u8))
    }

    /// One of two values. Often they are the two that were compared, as in a minimum.
    fn selection(&mut self, kind: Kind, depth: u8) -> &mut Self {
        let (otherwise, end) = (self.code.label(), self.code.label());
        let [first, second] = [(); 2].map(|()| Insn::load(kind, self.expression(kind, depth).store_new(kind)));
        let test = after(op!("ifeq"), self.draft.rng.u8(..6));
        match self.draft.rng.bool() {
            true => self.push(first.clone()).push(second.clone()).jump_if(kind, test, otherwise),
            false => self.jump_on_values(otherwise, 0),
        };
        self.push(first).push(Insn::jump(op!("goto"), end)).push(otherwise).push(second).push(end)
    }

    /// Compares two values, sometimes without their signs.
    pub(super) fn jump_on_values(&mut self, target: Label, depth: u8) -> &mut Self {
        let (kind, test) = (self.likely_kind(), after(op!("ifeq"), self.draft.rng.u8(..6)));
        let is_unsigned = kind == Kind::Int && self.draft.one_in(4);
        for depth in [depth, 0] {
            self.expression(kind, depth);
            if is_unsigned {
                self.int(i32::MIN).push(op!("iadd"));
            }
        }
        self.jump_if(kind, test, target)
    }

    fn intrinsic(&mut self, kind: Kind, depth: u8) -> &mut Self {
        let fitting: Vec<_> = INTRINSICS.into_iter().filter(|it| kind_of(&it.2[it.2.len() - 1..]) == kind).collect();
        let (class, name, descriptor) = self.draft.pick(&fitting);
        for place in 1..descriptor.len() - 2 {
            self.expression(kind_of(&descriptor[place..=place]), if place == 1 { depth } else { 0 });
        }
        self.push(Insn::with(op!("invokestatic"), Constant::method(class, name, descriptor)))
    }
}
