//! The body of a method that is valid and ends by construction, and folds all that it computes into its result.

use super::values::signature;
use super::{Draft, PUBLIC_STATIC};
use crate::asm::{Class, Code, Constant, Insn, Item, Kind, Method, Op, Operand};
use crate::op;

/// A method in the making.
pub struct Body<'a, 'd> {
    pub draft: &'a mut Draft<'d>,
    pub class: &'a mut Class,
    pub code: Code,
    /// The variables that any statement may read and write. There is one of each kind at least.
    pub variables: Vec<(Kind, u16)>,
    /// The `long` variable that values are folded into.
    pub sum: u16,
    /// The first local variable that nothing has used.
    pub free: u16,
    /// What the enclosing statements keep on the operand stack.
    pub held: Vec<Kind>,
    /// How much deeper statements and calls may nest.
    pub room: u8,
    /// Whether a handler is likely to catch what is thrown here.
    pub guarded: bool,
}

/// The opcode so many places after `first`.
pub fn after(first: Op, places: u8) -> Op {
    Op::new(first.value() + places).expect("the opcodes of a family are consecutive")
}

/// The opcodes from `first` to `last`.
pub fn family(first: Op, last: Op) -> Vec<Op> {
    (first.value()..=last.value()).filter_map(Op::new).collect()
}

impl Draft<'_> {
    /// Adds a method that is built around an opcode or exception that is not yet covered, and gives the call of it.
    pub fn section(&mut self, class: &mut Class) -> Insn {
        let (focus, throws) = self.covered.goal_of_program(&mut self.rng);
        if [op!("jsr"), op!("jsr_w"), op!("ret")].contains(&focus) && class.methods.is_empty() {
            class.major_version = class.major_version.min(50);
        }
        let mut body = Body::new(self, class, Vec::new(), 0, Insn::from(focus).local());
        body.room = 2;
        body.statements(0..=1);
        match throws {
            Some(exception) => body.provoke(focus, exception),
            None => body.exercise(focus),
        }
        // About one case in 250 has a loop for an optimizing compiler, and one in 60 a loop for a quick one.
        match body.draft.rng.u16(..256) {
            0 => body.hot_loop(12_000),
            1..5 => body.hot_loop(300),
            _ => body.statements(0..=2),
        }
        let code = body.finish("J");
        let name = format!("section{}", class.methods.len());
        class.methods.push(Method::new(PUBLIC_STATIC, name.as_str(), "()J", Some(code)));
        Insn::with(op!("invokestatic"), Constant::method(&class.name, name, "()J"))
    }
}

impl<'a, 'd> Body<'a, 'd> {
    /// Starts a method whose `parameters` take the variables below `free`. It has the variable `wanted` too.
    pub fn new(
        draft: &'a mut Draft<'d>,
        class: &'a mut Class,
        parameters: Vec<(Kind, u16)>,
        free: u16,
        wanted: Option<(Kind, u16)>,
    ) -> Self {
        let (code, variables, held) = (Code::default(), parameters.clone(), Vec::new());
        let mut body = Body { draft, class, code, variables, sum: 0, free, held, room: 0, guarded: false };
        if let Some((kind, index)) = wanted {
            body.free = index;
            body.declare(kind);
        }
        let mut kinds = Kind::ALL;
        body.draft.rng.shuffle(&mut kinds);
        for kind in kinds {
            if body.variables.iter().all(|variable| variable.0 != kind) {
                body.declare(kind);
            }
        }
        if body.draft.one_in(64) {
            body.free = body.free.max(body.draft.rng.u16(252..=256));
        }
        body.sum = body.push(op!("lconst_1")).store_new(Kind::Long);
        for (kind, index) in parameters {
            body.push(Insn::load(kind, index)).fold(kind);
        }
        body
    }

    fn declare(&mut self, kind: Kind) {
        self.constant(kind);
        let index = self.store_new(kind);
        self.variables.push((kind, index));
    }

    pub fn push(&mut self, item: impl Into<Item>) -> &mut Self {
        self.code.push(item);
        self
    }

    /// Stores the top of the stack in a variable that nothing else writes.
    pub fn store_new(&mut self, kind: Kind) -> u16 {
        let index = self.free;
        self.free += kind.slots();
        self.push(Insn::store(kind, index));
        index
    }

    pub fn variable(&mut self, kind: Kind) -> u16 {
        let indices: Vec<_> = self.variables.iter().filter(|it| it.0 == kind).map(|it| it.1).collect();
        self.draft.pick(&indices)
    }

    pub fn any_kind(&mut self) -> Kind {
        self.draft.pick(&Kind::ALL)
    }

    /// Whether to do something that throws.
    pub fn dares(&mut self) -> bool {
        self.draft.one_in(if self.guarded { 4 } else { 100 })
    }

    /// Pops a value into the sum. All NaNs count as one, and of a reference only its class counts.
    pub fn fold(&mut self, kind: Kind) {
        self.code.items.extend(super::bits_of(kind).map(Item::from));
        match kind {
            Kind::Int | Kind::Float => self.push(op!("i2l")),
            Kind::Long | Kind::Double => self,
            Kind::Reference => {
                let class = self.reference_type();
                self.push(Insn::with(op!("instanceof"), class)).push(op!("i2l"))
            }
        };
        let sum = self.sum;
        self.push(Insn::load(Kind::Long, sum)).push(Insn::ldc(Constant::Long(31))).push(op!("lmul")).push(op!("ladd"));
        self.push(Insn::store(Kind::Long, sum));
    }

    /// Folds a number that shows that control came this way.
    pub fn mark(&mut self) {
        let number = self.draft.rng.i32(1..128);
        self.push(Insn::int(number)).fold(Kind::Int);
    }

    /// Returns the sum as a value of the type with this descriptor. The stack need not be empty for that.
    pub fn finish(mut self, returns: &str) -> Code {
        for (kind, index) in self.variables.clone() {
            if self.draft.one_in(3) {
                self.push(Insn::load(kind, index)).fold(kind);
            }
        }
        if self.draft.one_in(8) {
            let kind = self.any_kind();
            self.constant(kind);
        }
        let sum = Insn::load(Kind::Long, self.sum);
        match returns {
            "V" => self.push(op!("return")),
            "J" => self.push(sum).push(op!("lreturn")),
            "F" => self.push(sum).push(op!("l2f")).push(op!("freturn")),
            "D" => self.push(sum).push(op!("l2d")).push(op!("dreturn")),
            "I" | "Z" | "B" | "C" | "S" => self.push(sum).push(op!("l2i")).push(op!("ireturn")),
            _ => self.value(Kind::Reference).push(op!("areturn")),
        };
        self.code
    }

    pub fn statements(&mut self, count: std::ops::RangeInclusive<u8>) {
        (0..self.draft.rng.u8(count)).for_each(|_| self.statement());
    }

    /// Some code that leaves the stack as it found it.
    pub fn statement(&mut self) {
        if self.room > 0 && self.draft.one_in(4) {
            return self.nested(Self::compound);
        }
        // Those before `iaload` only move values, which every statement does anyway.
        let op = after(op!("iaload"), self.draft.rng.u8(..=op!("jsr_w").value() - op!("iaload").value()));
        let op = if Insn::from(op).local().is_some() { after(op!("iadd"), self.draft.rng.u8(..57)) } else { op };
        self.exercise(op);
    }

    /// Makes something that holds statements, or a plain statement if there is no room for it.
    pub fn nested(&mut self, make: impl FnOnce(&mut Self)) {
        if self.room == 0 {
            return self.exercise(op!("ixor"));
        }
        self.room -= 1;
        make(self);
        self.room += 1;
    }

    /// A statement that executes `op`, as far as the class's version allows.
    pub fn exercise(&mut self, op: Op) {
        let is_in = |first: Op, last: Op| (first..=last).contains(&op);
        if let Some((_, result)) = signature(op) {
            self.operation(op, 1);
            return self.fold(result);
        }
        match op.mnemonic() {
            "nop" => _ = self.push(op),
            "iinc" => self.increment(false),
            "wide" if self.draft.rng.bool() => self.increment(true),
            "wide" => {
                let load = after(op!("iload"), self.draft.rng.u8(..5));
                self.copy(load, true);
            }
            "goto" | "goto_w" => self.leapfrog(op),
            "jsr" | "jsr_w" | "ret" => self.nested(|body| body.subroutine(op)),
            "tableswitch" | "lookupswitch" => self.switch(op),
            "ifnull" | "ifnonnull" => self.branch(op),
            "athrow" => self.nested(|body| body.guard(Some(Self::throw))),
            "monitorenter" | "monitorexit" => self.nested(Self::synchronize),
            "invokedynamic" if self.draft.one_in(16) => self.call_site(false),
            "invokedynamic" | "invokeinterface" => self.call_interface(),
            "checkcast" | "instanceof" | "new" => self.test_type(op, false),
            "newarray" | "anewarray" | "multianewarray" | "arraylength" => self.measure_array(op, false),
            _ if op <= op!("ldc2_w") => {
                let kind = self.constant_by(op);
                self.fold(kind);
            }
            _ if is_in(op!("iaload"), op!("saload")) || is_in(op!("iastore"), op!("sastore")) => self.element(op, None),
            _ if op < op!("iastore") => self.copy(op, false),
            _ if op <= op!("swap") => self.shuffle(op),
            _ if op <= op!("if_acmpne") => self.branch(op),
            _ if is_in(op!("getstatic"), op!("putfield")) => self.field(op),
            _ => self.nested(|body| body.call(op)),
        }
    }

    /// A statement in which `op` throws an instance of the class with this simple name.
    fn provoke(&mut self, op: Op, exception: &str) {
        match (exception, op.mnemonic()) {
            ("ArithmeticException", name) => {
                let (kind, zero) =
                    if name.starts_with('i') { (Kind::Int, op!("iconst_0")) } else { (Kind::Long, op!("lconst_0")) };
                self.value(kind).push(zero).push(op).fold(kind);
            }
            ("IllegalMonitorStateException", _) => self.unbalance(op),
            ("NegativeArraySizeException", _) => self.measure_array(op, true),
            ("ClassCastException", _) => self.test_type(op, true),
            ("WrongMethodTypeException", _) => self.call_handle(),
            (_, "invokedynamic") => self.call_site(true),
            (_, "ldc2_w") => self.failing_constant(),
            (_, "arraylength") => self.push(op!("aconst_null")).push(op).fold(Kind::Int),
            (_, "monitorenter" | "monitorexit") => _ = self.push(op!("aconst_null")).push(op),
            (_, "athrow") => self.once(|body| _ = body.push(op!("aconst_null")).push(op)),
            _ => self.element(op, Some(exception)),
        }
    }

    /// Stores a value in a variable and loads it again, with `op` for one of the two.
    fn copy(&mut self, op: Op, wide: bool) {
        let general = Insn::new(op, Operand::Local(0));
        let Some((kind, index)) = general.local() else { return };
        let is_short = Insn::from(op).local().is_some();
        let index = if is_short && self.variables.contains(&(kind, index)) { index } else { self.variable(kind) };
        self.value(kind);
        for (long, short) in [(op!("istore"), Insn::store(kind, index)), (op!("iload"), Insn::load(kind, index))] {
            let long = Insn { wide, ..Insn::new(after(long, kind as u8), Operand::Local(index)) };
            self.push(if is_short { short } else { long });
        }
        self.fold(kind);
    }

    fn increment(&mut self, wide: bool) {
        let (index, amount) = (self.variable(Kind::Int), self.draft.int() as i16);
        let amount = if wide { amount } else { (amount as i8).into() };
        self.push(Insn { wide, ..Insn::new(op!("iinc"), Operand::Iinc(index, amount)) });
        self.push(Insn::load(Kind::Int, index)).fold(Kind::Int);
    }

    /// Any form of an instruction that moves units of the stack about.
    fn shuffle(&mut self, op: Op) {
        let (top, under) = match op.mnemonic() {
            "pop" | "dup" => (1, 0),
            "pop2" | "dup2" => (2, 0),
            "swap" | "dup_x1" => (1, 1),
            "dup_x2" => (1, 2),
            "dup2_x1" => (2, 1),
            _ => (2, 2),
        };
        let [below, under, top] = [1, under, top].map(|mut units| {
            let mut kinds = Vec::new();
            while units > 0 {
                let kind = Some(self.any_kind()).filter(|kind| kind.slots() <= units).unwrap_or(Kind::Int);
                self.constant(kind);
                units -= kind.slots();
                kinds.push(kind);
            }
            kinds
        });
        let left = match op.mnemonic() {
            "pop" | "pop2" => below,
            "swap" => [below, top, under].concat(),
            _ => [below, top.clone(), under, top].concat(),
        };
        self.push(op);
        left.into_iter().rev().for_each(|kind| self.fold(kind));
    }
}
