//! Programs for optimizing compilers: a method with loops, which is called until it is hot and then with other arguments.
//!
//! While it warms up it stays within its arrays, takes no cold branch and sees one receiver. The later calls break each of
//! those. With few rounds and a low level, the same programs serve a VM that has little but `int` instructions.

mod expressions;
mod statements;

pub use expressions::INTRINSICS;

use super::body::after;
use super::heap::{TYPES, kind_of};
use super::{Case, Draft, MAIN, PUBLIC_STATIC, add_constructor, instantiate, on_stream, standard_output};
use crate::asm::{Class, Code, Constant, Field, Handler, Insn, Item, Kind, Method, Name, Operand};
use crate::model::classfile::AccessFlags;
use crate::op;
use anyhow::Result;

/// The levels of the suite at which a VM gets these.
const WIDE_TYPES: u8 = 2;
const ARRAYS: u8 = 3;
const OBJECTS: u8 = 4;
const EXCEPTIONS: u8 = 5;
pub const EVERYTHING: u8 = 7;

/// The descriptor of the hot method, and its parameters: the bounds of its loops, an offset for indices, any number, and
/// the number of the call, which is 0 throughout the warm-up.
const KERNEL: &str = "(IIIII)I";
const LOW: u16 = 0;
const HIGH: u16 = 1;
const OFFSET: u16 = 2;
const NUMBER: u16 = 3;
const PHASE: u16 = 4;

/// The lower bound in the warm-up, and so the furthest that an index may lie from a loop's counter.
const MARGIN: i32 = 16;

/// How many calls follow the warm-up.
const LATE_CALLS: i32 = 6;

/// The class with the loops, in the making.
struct Loops<'a, 'd> {
    draft: &'a mut Draft<'d>,
    class: Class,
    /// The level of the suite to keep to.
    level: u8,
    /// How many rounds an outer loop takes in the warm-up.
    trips: i32,
    /// Whether loops hold only what a compiler can turn into vector instructions.
    is_straight: bool,
    /// Whether counters may overflow. Each loop then spends [`Self::fuel`] too.
    is_wild: bool,
    /// The types of the elements of the arrays, which are in the static fields `a0`, `a1` and so on.
    arrays: Vec<&'static str>,
    /// The types of the static fields `s0`, `s1` and so on.
    scalars: Vec<&'static str>,
    /// The method in the making.
    code: Code,
    /// Its first local variable that nothing has used.
    free: u16,
    /// The variables that its statements may write.
    variables: Vec<(Kind, u16)>,
    /// The variable that holds the first array.
    first_array: u16,
    fuel: u16,
    /// The counter of each enclosing loop, and by how much it exceeds an index.
    counters: Vec<(u16, i32)>,
}

impl Draft<'_> {
    /// A program that keeps to a level of the suite, and whose loops take so many `trips`. If it `is_hot`, HotSpot with
    /// `-Xbatch` has optimized it by the end of the warm-up, unless its loops end early.
    pub fn loops(&mut self, name: &str, level: u8, trips: i32, is_hot: bool) -> Result<Case> {
        let class = Class::new(name, self.generator.newest.min(52));
        let (is_straight, code) = (level >= ARRAYS && self.rng.u8(..5) < 2, Code::default());
        let is_wild = !is_straight && self.one_in(3);
        let (arrays, scalars, variables, counters) = Default::default();
        let (free, first_array, fuel) = Default::default();
        let mut loops = Loops {
            draft: self,
            class,
            level,
            trips,
            is_straight,
            is_wild,
            arrays,
            scalars,
            code,
            free,
            variables,
            first_array,
            fuel,
            counters,
        };
        loops.add_fields();
        loops.add_kernel();
        loops.add_call();
        loops.add_set_up();
        loops.add_check();
        loops.add_main(if is_hot { (200 + 70_000 / trips).min(1300) } else { 2 });
        let boxes: Vec<_> = (0..3).filter(|_| level >= OBJECTS).map(|number| loops.box_class(number)).collect();
        let classes = [vec![loops.class], boxes].concat();
        self.finish(&classes)
    }
}

impl Loops<'_, '_> {
    fn push(&mut self, item: impl Into<Item>) -> &mut Self {
        self.code.push(item);
        self
    }

    fn int(&mut self, value: i32) -> &mut Self {
        self.push(Insn::int(value))
    }

    fn load(&mut self, index: u16) -> &mut Self {
        self.push(Insn::load(Kind::Int, index))
    }

    /// Stores the top of the stack in a new variable.
    fn store_new(&mut self, kind: Kind) -> u16 {
        self.free += kind.slots();
        let index = self.free - kind.slots();
        self.push(Insn::store(kind, index));
        index
    }

    /// Ends the method in the making. The next has its first `free` variables to itself.
    fn add_method(&mut self, name: &str, descriptor: &str) {
        let code = std::mem::take(&mut self.code);
        self.class.methods.push(Method::new(PUBLIC_STATIC, name, descriptor, Some(code)));
        self.free = PHASE + 1;
    }

    fn call(&mut self, name: &str, descriptor: &str) -> &mut Self {
        let method = Constant::method(&self.class.name, name, descriptor);
        self.push(Insn::with(op!("invokestatic"), method))
    }

    fn array_field(&self, number: usize) -> Constant {
        Constant::field(&self.class.name, format!("a{number}"), format!("[{}", self.arrays[number]))
    }

    fn scalar_field(&self, number: usize) -> Constant {
        Constant::field(&self.class.name, format!("s{number}"), self.scalars[number])
    }

    fn box_name(&self, number: i32) -> Name {
        format!("{}/Box{number}", self.draft.package).into()
    }

    /// The names of the static fields that hold objects.
    fn box_fields(&self) -> &'static [&'static str] {
        if self.level >= OBJECTS { &["receiver", "escaped"] } else { &[] }
    }

    fn box_field(&self, name: &str) -> Constant {
        Constant::field(&self.class.name, name, format!("L{};", self.box_name(0)))
    }

    /// The length of each array, which has room for twice any counter.
    fn length(&self) -> i32 {
        2 * (self.trips + 2 * MARGIN)
    }

    fn add_fields(&mut self) {
        if self.level >= ARRAYS {
            let types = ["I", "I", "I", "J", "B", "B", "S", "S", "C", "F", "D"];
            let first = self.draft.pick(&types);
            self.arrays = vec![first, first];
            self.arrays.push(self.draft.pick(&types));
            self.scalars = vec![self.draft.pick(&types), "I"];
        }
        let boxes = self.box_fields().iter().map(|name| self.box_field(name));
        let arrays = (0..self.arrays.len()).map(|number| self.array_field(number));
        let fields: Vec<_> =
            arrays.chain((0..self.scalars.len()).map(|it| self.scalar_field(it))).chain(boxes).collect();
        let fields = fields.iter().filter_map(Constant::member);
        self.class.fields.extend(fields.map(|field| Field::new(PUBLIC_STATIC, &field.name, &field.descriptor)));
    }

    fn add_kernel(&mut self) {
        self.free = PHASE + 1;
        self.first_array = self.free;
        for number in 0..self.arrays.len() {
            let field = self.array_field(number);
            self.push(Insn::with(op!("getstatic"), field)).store_new(Kind::Reference);
        }
        let fuel = 3 * self.trips;
        self.fuel = self.int(fuel).store_new(Kind::Int);
        let kinds = [Kind::Int, Kind::Int, Kind::Int, Kind::Long, Kind::Long, Kind::Float, Kind::Double];
        for &kind in &kinds[..if self.level >= WIDE_TYPES { 7 } else { 3 }] {
            match self.draft.rng.bool() {
                true => self.load(NUMBER).convert(Kind::Int, kind),
                false => self.constant(kind),
            };
            let index = self.store_new(kind);
            self.variables.push((kind, index));
        }
        for _ in 0..if self.trips < 100 && self.draft.one_in(3) { 2 } else { 1 } {
            self.outer_loop();
            if self.draft.one_in(3) {
                self.statement(1);
            }
        }
        self.int(1);
        for (kind, index) in self.variables.clone() {
            self.fold(kind, |it| it.push(Insn::load(kind, index)));
        }
        self.push(op!("ireturn")).add_method("kernel", KERNEL);
    }

    /// Folds the value that `make` pushes into the `int` at the top of the stack. All NaNs count as one.
    fn fold(&mut self, kind: Kind, make: impl FnOnce(&mut Self) -> &mut Self) -> &mut Self {
        make(self.int(31).push(op!("imul")));
        self.code.items.extend(super::bits_of(kind).map(Item::from));
        if kind.slots() == 2 {
            self.push(op!("dup2")).int(32).push(op!("lushr")).push(op!("lxor")).push(op!("l2i"));
        }
        self.push(op!("iadd"))
    }

    /// A method that calls the hot one, and gives a number for the class of what that throws.
    fn add_call(&mut self) {
        let from = self.code.here();
        (LOW..=PHASE).for_each(|index| _ = self.load(index));
        self.call("kernel", KERNEL).push(op!("ireturn"));
        let caught = if self.level >= EXCEPTIONS { &["ArrayIndexOutOfBounds", "Arithmetic"][..] } else { &[] };
        for (number, class) in (1..).zip(caught) {
            let (using, catch) = (self.code.here(), Constant::class(format!("java/lang/{class}Exception")));
            let to = self.code.handlers.first().map_or(using, |first| first.to);
            self.push(op!("pop")).int(number).push(op!("ireturn")).code.handlers.push(Handler {
                from,
                to,
                using,
                catch,
            });
        }
        self.add_method("call", KERNEL);
    }

    /// Runs `round` so many times, with a variable that counts them.
    fn repeat(&mut self, rounds: i32, round: impl FnOnce(&mut Self, u16)) {
        let counter = self.int(0).store_new(Kind::Int);
        let top = self.code.here();
        round(self, counter);
        self.push(Insn::new(op!("iinc"), Operand::Iinc(counter, 1))).load(counter).int(rounds);
        self.push(Insn::jump(op!("if_icmplt"), top));
    }

    /// A method that fills new arrays from a seed.
    fn add_set_up(&mut self) {
        for (number, element) in self.arrays.clone().into_iter().enumerate() {
            let (field, length, kind) = (self.array_field(number), self.length(), kind_of(element));
            self.int(length).push(super::heap::new_primitive_array(element));
            self.push(Insn::with(op!("putstatic"), field.clone()));
            let spread = self.draft.pick(&[0, 0, 0, 16, 26]);
            self.repeat(length, |it, index| {
                it.load(0).int(1_664_525).push(op!("imul")).int(1_013_904_223).push(op!("iadd")).push(op!("istore_0"));
                it.push(Insn::with(op!("getstatic"), field)).load(index);
                it.load(0).load(0).int(15).push(op!("iushr")).push(op!("ixor")).int(spread).push(op!("ishr"));
                if it.convert(Kind::Int, kind).level >= WIDE_TYPES && kind == Kind::Long && spread == 0 {
                    it.push(Insn::ldc(Constant::Long(0x5851_f42d_4c95_7f2d))).push(op!("lmul"));
                }
                it.push(element_op(op!("iastore"), element));
            });
        }
        self.push(op!("return")).add_method("setUp", "(I)V");
    }

    /// A method that folds all that the hot one can have written.
    fn add_check(&mut self) {
        let sum = self.int(1).store_new(Kind::Int);
        for (number, element) in self.arrays.clone().into_iter().enumerate() {
            let field = Insn::with(op!("getstatic"), self.array_field(number));
            self.repeat(self.length(), |it, index| {
                it.load(sum)
                    .fold(kind_of(element), |it| it.push(field).load(index).push(element_op(op!("iaload"), element)));
                it.push(Insn::store(Kind::Int, sum));
            });
        }
        self.load(sum);
        for (number, descriptor) in self.scalars.clone().into_iter().enumerate() {
            let field = self.scalar_field(number);
            self.fold(kind_of(descriptor), |it| it.push(Insn::with(op!("getstatic"), field)));
        }
        for name in self.box_fields() {
            let (field, value) = (Insn::with(op!("getstatic"), self.box_field(name)), self.box_value());
            self.fold(Kind::Int, |it| it.push(field).push(Insn::with(op!("getfield"), value)));
        }
        self.push(op!("ireturn")).add_method("check", "()I");
    }

    fn add_main(&mut self, rounds: i32) {
        self.set_box("receiver", 0).set_box("escaped", 0).int(1).call("setUp", "(I)V");
        let (sum, high) = (self.int(1).store_new(Kind::Int), MARGIN + self.trips);
        self.repeat(rounds, |it, round| {
            it.load(sum).fold(Kind::Int, |it| it.int(MARGIN).int(high).int(0).load(round).int(0).call("call", KERNEL));
            it.push(Insn::store(Kind::Int, sum));
        });
        self.print(|it| it.load(sum));
        for phase in 1..=LATE_CALLS {
            let (seed, number) = (self.draft.rng.i32(..), self.draft.int());
            self.int(seed).call("setUp", "(I)V");
            if phase > 1 && !self.arrays.is_empty() && self.draft.one_in(3) {
                let (first, second) = (self.array_field(0), self.array_field(1));
                self.push(Insn::with(op!("getstatic"), first)).push(Insn::with(op!("putstatic"), second));
            }
            if phase > 3 {
                self.set_box("receiver", phase % 3);
            }
            let [low, high, offset] = if phase == 1 { [MARGIN, high, 0] } else { self.late_bounds(phase) };
            self.print(|it| it.int(low).int(high).int(offset).int(number).int(phase).call("call", KERNEL));
        }
        self.push(op!("return")).add_method("main", MAIN);
    }

    /// The first calls stay within the arrays, since an exception makes a VM throw away its compiled code.
    fn late_bounds(&mut self, phase: i32) -> [i32; 3] {
        let (high, length, rng) = (MARGIN + self.trips, self.length(), &mut self.draft.rng);
        let mut bounds = [MARGIN + rng.i32(0..4), high - rng.i32(0..4).pow(2), rng.i32(-3..=3)];
        if phase > 3 && (self.level >= EXCEPTIONS || self.arrays.is_empty()) {
            let place = rng.usize(..3);
            bounds[place] = match self.is_wild || place == usize::from(OFFSET) {
                true if rng.bool() => {
                    self.draft.pick(&[i32::MIN, i32::MIN + MARGIN, i32::MAX - high, i32::MAX - 1, i32::MAX])
                }
                _ => self.draft.pick(&[-1, 0, MARGIN, high, length - 1, length, length + 1]),
            };
        }
        bounds
    }

    /// Prints the `int` that `make` pushes, and then all that can have been written.
    fn print(&mut self, make: impl FnOnce(&mut Self) -> &mut Self) {
        make(self.push(standard_output())).push(on_stream("println", "(I)V"));
        if self.level >= ARRAYS {
            self.push(standard_output()).call("check", "()I").push(on_stream("println", "(I)V"));
        }
    }

    fn set_box(&mut self, field: &str, number: i32) -> &mut Self {
        if self.level >= OBJECTS {
            let (class, field) = (self.box_name(number), self.box_field(field));
            instantiate(&mut self.code, class).push(Insn::with(op!("putstatic"), field));
        }
        self
    }

    fn box_value(&self) -> Constant {
        Constant::field(self.box_name(0), "value", "I")
    }

    /// `Box0` has a field, and a method `mix` that changes it. The others extend it, and mix otherwise.
    fn box_class(&mut self, number: i32) -> Class {
        let (mut class, value) = (Class::new(self.box_name(number), self.class.major_version), self.box_value());
        match number {
            0 => class.fields.push(Field::new(AccessFlags::PUBLIC, "value", "I")),
            _ => class.super_class = Some(self.box_name(0)),
        }
        add_constructor(&mut class);
        let (mix, mut code) = ([op!("iadd"), op!("ixor"), op!("isub")][number as usize], Code::default());
        code.push(op!("aload_0")).push(op!("aload_0")).push(Insn::with(op!("getfield"), value.clone()));
        code.push(op!("iload_1")).push(mix).push(op!("dup_x1")).push(Insn::with(op!("putfield"), value));
        code.push(op!("ireturn"));
        let flags =
            if self.draft.one_in(3) { AccessFlags::PUBLIC | AccessFlags::SYNCHRONIZED } else { AccessFlags::PUBLIC };
        class.methods.push(Method::new(flags, "mix", "(I)I", Some(code)));
        class
    }
}

/// The load or store for elements of a type, given the one for `int`.
fn element_op(for_int: crate::asm::Op, element: &str) -> crate::asm::Op {
    after(for_int, TYPES.iter().position(|&known| known == element).unwrap_or(0) as u8)
}
