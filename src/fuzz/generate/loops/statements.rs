//! Loops that end by construction, and the statements in them.

use super::super::body::after;
use super::super::heap::{kind_of, new_primitive_array};
use super::super::instantiate;
use super::{ARRAYS, HIGH, LOW, Loops, MARGIN, OBJECTS, PHASE, WIDE_TYPES, element_op};
use crate::asm::{Constant, Insn, Kind, Label, Operand, Switch};
use crate::op;

impl Loops<'_, '_> {
    /// A loop between the bounds, up or down. Its counter may be a `long`, be narrowed, or run near an end of `int`.
    pub(super) fn outer_loop(&mut self) {
        let (high, is_down) = (MARGIN + self.trips, self.draft.one_in(4));
        let stride = self.draft.pick(if self.is_straight { &[1, 1, 1, 1, 2] } else { &[1, 1, 1, 2, 3, 4, 7][..] });
        let slack = self.draft.pick(&[0, 0, 1, 2, stride, 8]);
        let base = match self.is_wild && self.draft.rng.bool() {
            true if is_down => i32::MIN.wrapping_add(slack).wrapping_sub(MARGIN),
            true => i32::MAX - slack - high,
            false => 0,
        };
        let kind =
            if self.level >= WIDE_TYPES && !self.is_straight && self.draft.one_in(6) { Kind::Long } else { Kind::Int };
        let are_constant = [(); 2].map(|()| self.draft.one_in(3));
        let bound = |it: &mut Self, parameter: u16| {
            match are_constant[usize::from(parameter)] {
                true => it.int(base.wrapping_add(if parameter == LOW { MARGIN } else { high })),
                false if base == 0 => it.load(parameter),
                false => it.load(parameter).int(base).push(op!("iadd")),
            };
            it.convert(Kind::Int, kind);
        };
        let (from, to, step) = if is_down { (HIGH, LOW, -stride) } else { (LOW, HIGH, stride) };
        let goes_on = match (self.draft.rng.u8(..8), is_down) {
            (0, _) if self.is_wild || stride == 1 && are_constant == [true; 2] => op!("ifne"),
            (1 | 2, true) => op!("ifge"),
            (1 | 2, false) => op!("ifle"),
            (_, true) => op!("ifgt"),
            (_, false) => op!("iflt"),
        };
        bound(self, from);
        let (counter, end) = (self.store_new(kind), self.code.label());
        let test = |it: &mut Self, test, target| {
            bound(it.push(Insn::load(kind, counter)), to);
            it.jump_if(kind, test, target);
        };
        let (top, is_tested_first) = (self.code.here(), !self.draft.one_in(4));
        if is_tested_first {
            test(self, goes_on.opposite().unwrap_or(goes_on), end);
        }
        if self.is_wild {
            let fuel = self.fuel;
            self.push(Insn::new(op!("iinc"), Operand::Iinc(fuel, -1))).load(fuel).push(Insn::jump(op!("iflt"), end));
        }
        let index = if kind == Kind::Int {
            counter
        } else {
            self.push(Insn::load(kind, counter)).push(op!("l2i")).store_new(Kind::Int)
        };
        self.counters.push((index, base));
        self.statements(2, Some(end));
        self.counters.pop();
        self.advance(kind, counter, step, base == 0);
        match is_tested_first {
            true => _ = self.push(Insn::jump(op!("goto"), top)),
            false => test(self, goes_on, top),
        }
        self.push(end);
        if self.draft.one_in(3) {
            self.update(kind, |it| _ = it.push(Insn::load(kind, counter)));
        }
    }

    fn advance(&mut self, kind: Kind, counter: u16, step: i32, may_narrow: bool) {
        let narrowing = if self.is_wild { self.draft.pick(&[op!("i2s"), op!("i2c")]) } else { op!("i2s") };
        match kind {
            Kind::Int if may_narrow && self.draft.one_in(10) => {
                self.load(counter).int(step).push(op!("iadd")).push(narrowing)
            }
            Kind::Int => {
                self.push(Insn::new(op!("iinc"), Operand::Iinc(counter, step as i16)));
                return;
            }
            _ => self.push(Insn::load(kind, counter)).push(Insn::ldc(Constant::Long(step.into()))).push(op!("ladd")),
        };
        self.push(Insn::store(kind, counter));
    }

    /// A few rounds, counted from the margin, whose number may depend on the enclosing loop.
    fn inner_loop(&mut self) {
        let (end, rounds) = (self.code.label(), self.draft.rng.i32(1..=6));
        match self.counters.last().copied().filter(|_| self.draft.rng.bool()) {
            Some((outer, _)) => self.load(outer).int(7).push(op!("iand")).int(MARGIN).push(op!("iadd")),
            None => self.int(MARGIN + rounds),
        };
        let limit = self.store_new(Kind::Int);
        let counter = self.int(MARGIN).store_new(Kind::Int);
        let top = self.code.here();
        self.load(counter).load(limit).push(Insn::jump(op!("if_icmpge"), end)).counters.push((counter, 0));
        self.statements(1, Some(end));
        self.counters.pop();
        let step = self.draft.pick(&[1, 1, 2, 3]);
        self.push(Insn::new(op!("iinc"), Operand::Iinc(counter, step))).push(Insn::jump(op!("goto"), top)).push(end);
    }

    /// Some statements, between which control may leave for `exit`.
    fn statements(&mut self, room: u8, exit: Option<Label>) {
        for _ in 0..self.draft.rng.u8(1..=room + 1) {
            self.statement(room);
            if let Some(exit) = exit.filter(|_| !self.is_straight && self.draft.one_in(12)) {
                let stay = self.code.label();
                self.jump_unless_cold(stay).push(Insn::jump(op!("goto"), exit)).push(stay);
            }
        }
    }

    /// A statement, in which others may nest `room` deep.
    pub(super) fn statement(&mut self, room: u8) {
        match self.draft.rng.u8(..if self.is_straight { 8 } else { 20 }) {
            0..6 if self.level >= ARRAYS => self.store_element(),
            8 if self.level >= ARRAYS => self.store_scalar(),
            9 | 10 if self.level >= OBJECTS => self.use_object(),
            11 if self.level >= ARRAYS => self.use_small_array(),
            12 | 13 if room > 1 && self.trips < 50 => self.inner_loop(),
            14..17 if room > 0 => self.choose(room - 1),
            17 if room > 0 => self.switch(),
            _ => {
                let kind = self.likely_kind();
                self.update(kind, |it| _ = it.expression(kind, 2));
            }
        }
    }

    /// Combines a variable with what `make` pushes, or overwrites it.
    fn update(&mut self, kind: Kind, make: impl FnOnce(&mut Self)) {
        let (variable, overwrites) = (self.variable(kind), self.draft.one_in(4));
        if !overwrites {
            self.push(Insn::load(kind, variable));
        }
        make(self);
        if !overwrites {
            self.combine(kind);
        }
        self.push(Insn::store(kind, variable));
    }

    fn store_element(&mut self) {
        let number = self.draft.rng.usize(..self.arrays.len());
        let (element, depth) = (self.arrays[number], self.draft.rng.u8(..3));
        self.array_and_index(number).expression(kind_of(element), depth).narrow(element);
        self.push(element_op(op!("iastore"), element));
    }

    fn store_scalar(&mut self) {
        let number = self.draft.rng.usize(..self.scalars.len());
        let (field, descriptor) = (self.scalar_field(number), self.scalars[number]);
        self.expression(kind_of(descriptor), 1).narrow(descriptor).push(Insn::with(op!("putstatic"), field));
    }

    /// Jumps, except in one of the late calls, and there perhaps only in one round.
    fn jump_unless_cold(&mut self, target: Label) -> &mut Self {
        let (phase, round) = (self.draft.rng.i32(2..=4), MARGIN + self.draft.rng.i32(0..self.trips));
        if let Some((counter, base)) = self.counters.last().copied().filter(|_| self.draft.rng.bool()) {
            self.load(counter).int(base.wrapping_add(round)).push(Insn::jump(op!("if_icmplt"), target));
        }
        self.load(PHASE).int(phase).push(Insn::jump(op!("if_icmplt"), target))
    }

    fn jump_somehow(&mut self, target: Label) -> &mut Self {
        if self.draft.one_in(3) { self.jump_unless_cold(target) } else { self.jump_on_values(target, 1) }
    }

    fn choose(&mut self, room: u8) {
        let (otherwise, end) = (self.code.label(), self.code.label());
        self.jump_somehow(otherwise).statement(room);
        self.push(Insn::jump(op!("goto"), end)).push(otherwise);
        if self.draft.rng.bool() {
            self.statement(room);
        }
        self.push(end);
    }

    /// Its arms fall into each other.
    fn switch(&mut self) {
        let (low, op) = (self.draft.rng.i32(-1..3), self.draft.pick(&[op!("tableswitch"), op!("lookupswitch")]));
        let cases: Vec<_> = (low..low + 3).map(|key| (key, self.code.label())).collect();
        let (default, divisor) = (self.code.label(), self.draft.rng.i32(3..9));
        self.expression(Kind::Int, 0).int(divisor).push(op!("irem"));
        self.push(Insn::new(op, Operand::Switch(Box::new(Switch { cases: cases.clone(), default }))));
        cases.into_iter().for_each(|(_, arm)| self.push(arm).statement(0));
        self.push(default);
    }

    /// Calls the shared receiver, or makes an object that may be swapped for another, and that may escape.
    fn use_object(&mut self) {
        let (class, value) = (self.box_name(0), self.box_value());
        let (mix, receiver) = (Constant::method(&class, "mix", "(I)I"), self.box_field("receiver"));
        let object = match self.draft.one_in(3) {
            true => self.push(Insn::with(op!("getstatic"), receiver.clone())).store_new(Kind::Reference),
            false => {
                instantiate(&mut self.code, &class).push(op!("dup"));
                self.expression(Kind::Int, 1)
                    .push(Insn::with(op!("putfield"), value.clone()))
                    .store_new(Kind::Reference)
            }
        };
        let load = Insn::load(Kind::Reference, object);
        for _ in 0..self.draft.rng.u8(..3) {
            let (end, escaped) = (self.code.label(), self.box_field("escaped"));
            match self.jump_somehow(end).draft.rng.u8(..4) {
                0 => _ = instantiate(&mut self.code, &class).push(Insn::store(Kind::Reference, object)),
                1 => {
                    _ = self
                        .push(Insn::with(op!("getstatic"), receiver.clone()))
                        .push(Insn::store(Kind::Reference, object))
                }
                2 => _ = self.push(load.clone()).push(Insn::with(op!("putstatic"), escaped)),
                _ => {
                    _ = self
                        .push(load.clone())
                        .expression(Kind::Int, 0)
                        .push(Insn::with(op!("putfield"), value.clone()))
                }
            }
            self.push(end);
        }
        self.update(Kind::Int, |it| match it.draft.rng.bool() {
            true => _ = it.push(load).push(Insn::with(op!("getfield"), value)),
            false => _ = it.push(load).expression(Kind::Int, 0).push(Insn::with(op!("invokevirtual"), mix)),
        });
    }

    /// An array that never escapes.
    fn use_small_array(&mut self) {
        let element = self.draft.pick(&self.arrays.clone());
        let (kind, array) =
            (kind_of(element), self.int(4).push(new_primitive_array(element)).store_new(Kind::Reference));
        let place = |it: &mut Self| {
            let index = it.push(Insn::load(Kind::Reference, array)).draft.rng.i32(0..6);
            if index < 4 {
                it.int(index)
            } else {
                it.expression(Kind::Int, 0).int(3).push(op!("iand"))
            };
        };
        for _ in 0..self.draft.rng.u8(1..=3) {
            place(self);
            self.expression(kind, 0).narrow(element).push(element_op(op!("iastore"), element));
        }
        self.update(kind, |it| {
            place(it);
            it.push(element_op(op!("iaload"), element));
        });
    }

    /// Compares the two values at the top of the stack. `test` is the branch that compares an `int` with zero so.
    pub(super) fn jump_if(&mut self, kind: Kind, test: crate::asm::Op, target: Label) -> &mut Self {
        let comparison = match kind {
            Kind::Int => return self.push(Insn::jump(after(test, 6), target)),
            Kind::Long => op!("lcmp"),
            Kind::Float => after(op!("fcmpl"), self.draft.rng.u8(..2)),
            _ => after(op!("dcmpl"), self.draft.rng.u8(..2)),
        };
        self.push(comparison).push(Insn::jump(test, target))
    }
}
