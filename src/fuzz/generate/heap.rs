//! Statements on arrays, fields and the classes of objects.

use super::body::{Body, after};
use super::{add_constructor, instantiate};
use crate::asm::{Attribute, Constant, Field, Insn, Kind, OBJECT, Op, Operand};
use crate::model::classfile::AccessFlags;
use crate::op;

/// The descriptors of the types of fields, parameters and results.
pub const TYPES: [&str; 9] = ["I", "J", "F", "D", "Ljava/lang/Object;", "B", "C", "S", "Z"];

const REFERENCE_TYPES: [&str; 9] = [
    OBJECT,
    "java/lang/String",
    "java/lang/Cloneable",
    "java/io/Serializable",
    "[Ljava/lang/Object;",
    "[Ljava/lang/String;",
    "[Ljava/lang/Cloneable;",
    "[I",
    "[[I",
];

/// The kind of the values of one of the [`TYPES`].
pub fn kind_of(descriptor: &str) -> Kind {
    TYPES[..5].iter().position(|&known| known == descriptor).map_or(Kind::Int, |place| Kind::ALL[place])
}

/// The `newarray` for elements of one of the primitive [`TYPES`].
pub fn new_primitive_array(element: &str) -> Insn {
    Insn::new(op!("newarray"), Operand::Int("ZCFDBSIJ".find(element).unwrap_or(0) as i16 + 4))
}

impl Body<'_, '_> {
    pub fn reference_type(&mut self) -> Constant {
        Constant::class(self.draft.pick(&REFERENCE_TYPES))
    }

    /// Replaces a count with an array whose elements are of one of the [`TYPES`].
    fn new_array(&mut self, element: &str) {
        let insn = match kind_of(element) {
            Kind::Reference => Insn::with(op!("anewarray"), self.reference_type()),
            _ => new_primitive_array(element),
        };
        self.push(insn);
    }

    pub fn any_array(&mut self) {
        let element = self.draft.pick(&["I", "B", TYPES[4], TYPES[4]]);
        self.push(op!("iconst_1")).new_array(element);
    }

    fn count(&mut self, negative: bool) {
        let count = if negative { self.draft.pick(&[-1, i32::MIN, -0x1_0000]) } else { self.draft.rng.i32(0..4) };
        self.push(Insn::int(count));
    }

    /// Makes an array with `op`, and folds its length.
    pub fn measure_array(&mut self, op: Op, negative: bool) {
        let negative = negative || self.dares();
        if op == op!("multianewarray") {
            let (given, element) = (self.draft.rng.u8(1..=3), self.draft.pick(&TYPES));
            let (bad, dimensions) = (self.draft.rng.u8(..given), given + self.draft.rng.u8(..2));
            (0..given).for_each(|place| self.count(negative && place == bad));
            let class = Constant::class("[".repeat(dimensions.into()) + element);
            self.push(Insn::new(op, Operand::Counted(class, given)));
            for _ in 1..self.draft.rng.u8(1..=given) {
                self.push(op!("dup")).push(op!("arraylength")).fold(Kind::Int);
                self.push(op!("iconst_0")).push(op!("aaload"));
            }
        } else {
            let element = if op == op!("anewarray") { TYPES[4] } else { self.draft.pick(&["Z", "C", "F", "D", "J"]) };
            self.count(negative);
            self.new_array(element);
        }
        self.push(op!("dup")).fold(Kind::Reference);
        self.push(op!("arraylength")).fold(Kind::Int);
    }

    /// Stores an element and loads one. `op` is one of the two, and throws the exception if one is given.
    pub fn element(&mut self, op: Op, exception: Option<&str>) {
        let stores = op >= op!("iastore");
        let place = op.value() - if stores { op!("iastore") } else { op!("iaload") }.value();
        let element = if place == 5 && self.draft.one_in(3) { "Z" } else { TYPES[usize::from(place)] };
        let (kind, length) = (kind_of(element), self.draft.rng.i32(1..4));
        let dared = self.draft.pick(&["NullPointerException", "ArrayIndexOutOfBoundsException", "ArrayStoreException"]);
        let exception = exception.or(self.dares().then_some(dared));
        let mut index = self.draft.rng.i32(0..length);
        match exception {
            Some("NullPointerException") => _ = self.push(op!("aconst_null")),
            None if kind == Kind::Reference => {
                self.push(Insn::int(length)).push(Insn::with(op!("anewarray"), Constant::class(OBJECT)));
            }
            _ => self.push(Insn::int(length)).new_array(element),
        }
        if exception.is_some_and(|name| name != "ArrayStoreException") {
            index = self.draft.pick(&[-1, length, length, i32::MIN, i32::MAX, 0x1_0000]);
        }
        if stores || exception.is_none() {
            self.push(op!("dup")).push(Insn::int(index)).value(kind).push(after(op!("iastore"), place));
        }
        if self.draft.one_in(6) || stores && exception.is_some() {
            index = self.draft.rng.i32(0..length);
        }
        self.push(Insn::int(index)).push(after(op!("iaload"), place)).fold(kind);
    }

    pub fn test_type(&mut self, op: Op, fails: bool) {
        self.value(Kind::Reference);
        if op == op!("checkcast") {
            let class = if fails || self.dares() { self.reference_type() } else { Constant::class(OBJECT) };
            self.push(Insn::with(op, class));
        }
        self.fold(Kind::Reference);
    }

    /// Pushes a new instance of the class that is being made.
    pub fn new_self(&mut self) {
        add_constructor(self.class);
        instantiate(&mut self.code, &self.class.name);
    }

    /// Writes a new field, usually, and reads it.
    pub fn field(&mut self, op: Op) {
        let (is_static, descriptor) = (op <= op!("putstatic"), self.draft.pick(&TYPES));
        let (name, kind) = (format!("f{}", self.class.fields.len()), kind_of(descriptor));
        let flags = self.draft.pick(&[AccessFlags::PRIVATE, AccessFlags::PUBLIC, AccessFlags::VOLATILE]);
        let mut field = Field::new(if is_static { flags | AccessFlags::STATIC } else { flags }, &*name, descriptor);
        if TYPES[..4].contains(&descriptor) && self.draft.one_in(3) {
            field.attributes.push(Attribute::of("ConstantValue", self.draft.number(kind)));
        }
        self.class.fields.push(field);
        let field = Constant::field(&self.class.name, name, descriptor);
        let get = if is_static { op!("getstatic") } else { op!("getfield") };
        if !is_static {
            self.new_self();
        }
        if op != get || self.draft.rng.bool() {
            self.code.items.extend((!is_static).then(|| op!("dup").into()));
            self.value(kind).push(Insn::with(after(get, 1), field.clone()));
        }
        self.push(Insn::with(get, field)).fold(kind);
    }
}
