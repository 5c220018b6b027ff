//! Statements that transfer control. Every jump backwards spends a counter that nothing else writes.

use super::body::Body;
use super::instantiate;
use crate::asm::{Constant, Handler, Insn, Kind, Label, OBJECT, Op, Operand, Switch};
use crate::op;

/// What handlers catch. The first five are also thrown.
pub const THROWABLES: [&str; 10] = [
    "java/lang/ArithmeticException",
    "java/lang/ArrayIndexOutOfBoundsException",
    "java/lang/NullPointerException",
    "java/lang/RuntimeException",
    "java/lang/Error",
    "java/lang/IndexOutOfBoundsException",
    "java/lang/ClassCastException",
    "java/lang/NegativeArraySizeException",
    "java/lang/Exception",
    "java/lang/Throwable",
];

impl Body<'_, '_> {
    /// A statement that holds others.
    pub fn compound(&mut self) {
        match self.draft.rng.u8(..6) {
            0 => {
                let rounds = self.draft.rng.i32(1..=4);
                self.repeat(rounds, |body, _| body.statements(1..=2));
            }
            1 => self.tangle(),
            2 => self.hold(),
            _ => self.guard(None),
        }
    }

    fn goto(&mut self, target: Label) -> &mut Self {
        self.push(Insn::jump(op!("goto"), target))
    }

    /// Takes one from a counter, and pushes what is left.
    fn spend(&mut self, counter: u16) -> &mut Self {
        self.push(Insn::new(op!("iinc"), Operand::Iinc(counter, -1))).push(Insn::load(Kind::Int, counter))
    }

    fn repeat(&mut self, rounds: i32, round: impl FnOnce(&mut Self, u16)) {
        let counter = self.push(Insn::int(rounds)).store_new(Kind::Int);
        let top = self.code.here();
        round(self, counter);
        self.spend(counter).push(Insn::jump(op!("ifgt"), top));
    }

    /// A loop around a call, with values that change from round to round.
    pub fn hot_loop(&mut self, rounds: i32) {
        let room = std::mem::take(&mut self.room);
        self.repeat(rounds, |body, counter| {
            let index = body.variable(Kind::Int);
            body.push(Insn::load(Kind::Int, counter)).value(Kind::Int).push(op!("ixor"));
            body.push(Insn::store(Kind::Int, index)).statement();
            body.call(op!("invokestatic"));
        });
        self.room = room;
    }

    /// Blocks that jump into each other, which makes loops with several entries.
    fn tangle(&mut self) {
        let blocks: Vec<_> = (0..self.draft.rng.u8(2..=3)).map(|_| self.code.label()).collect();
        let (end, fuel) = (self.code.label(), self.draft.rng.i32(2..8));
        let fuel = self.push(Insn::int(fuel)).store_new(Kind::Int);
        self.maybe_jump(blocks[1]);
        for &block in &blocks {
            self.push(block).statement();
            self.spend(fuel).push(Insn::jump(op!("ifle"), end));
            let target = self.draft.pick(&blocks);
            self.maybe_jump(target);
        }
        self.goto(blocks[0]).push(end);
    }

    fn maybe_jump(&mut self, target: Label) {
        let test = self.any_test();
        self.condition(test, 0);
        self.push(Insn::jump(test, target));
    }

    /// Keeps a value on the stack while statements run above it.
    fn hold(&mut self) {
        let kind = self.any_kind();
        self.value(kind).held.push(kind);
        self.statements(1..=2);
        self.held.pop();
        self.fold(kind);
    }

    pub fn branch(&mut self, test: Op) {
        let end = self.code.label();
        self.condition(test, 1);
        self.push(Insn::jump(test, end)).mark();
        self.push(end);
    }

    /// Jumps forwards, backwards and out.
    pub fn leapfrog(&mut self, op: Op) {
        let [first, second, end] = [(); 3].map(|()| self.code.label());
        self.push(Insn::jump(op, first)).push(second).mark();
        self.push(Insn::jump(op, end)).push(first).push(Insn::jump(op, second)).push(end);
    }

    /// The key is at, between or just beside the cases, which may lie at the ends of `int`.
    pub fn switch(&mut self, op: Op) {
        let mut keys: Vec<_> = (0..self.draft.rng.u8(..5)).map(|_| self.draft.int()).collect();
        if op == op!("tableswitch") {
            let low = self.draft.int();
            keys = (low..=low.saturating_add(keys.len() as i32)).collect();
        }
        keys.sort_unstable();
        keys.dedup();
        match self.draft.rng.choice(&keys).filter(|_| !self.draft.one_in(6)) {
            Some(key) => {
                let beside = self.draft.pick(&[0, 0, -1, 1]);
                self.push(Insn::int(key.wrapping_add(beside)))
            }
            None => self.value(Kind::Int),
        };
        let cases: Vec<_> = keys.into_iter().map(|key| (key, self.code.label())).collect();
        let default = self.code.label();
        let mut arms: Vec<_> = cases.iter().map(|case| case.1).chain([default]).collect();
        self.draft.rng.shuffle(&mut arms);
        let index = self.variable(Kind::Int);
        self.push(Insn::new(op, Operand::Switch(Box::new(Switch { cases, default }))));
        for (place, arm) in arms.into_iter().enumerate() {
            self.push(arm).push(Insn::new(op!("iinc"), Operand::Iinc(index, 1 << place)));
        }
        self.push(Insn::load(Kind::Int, index)).fold(Kind::Int);
    }

    /// Calls one subroutine from two places.
    pub fn subroutine(&mut self, op: Op) {
        if self.class.major_version > 50 {
            return self.tangle();
        }
        let (start, end) = (self.code.label(), self.code.label());
        self.push(Insn::jump(if op == op!("ret") { op!("jsr") } else { op }, start)).mark();
        self.push(Insn::jump(op!("jsr"), start)).goto(end).push(start);
        let (address, wide) = (self.store_new(Kind::Reference), self.draft.one_in(4));
        self.statements(1..=2);
        self.push(Insn { wide, ..Insn::new(op!("ret"), Operand::Local(address)) }).push(end);
    }

    /// Runs code that does not fall through, behind a test that keeps what follows reachable for the verifier.
    pub fn once(&mut self, make: impl FnOnce(&mut Self)) {
        let end = self.code.label();
        make(self.push(op!("iconst_0")).push(Insn::jump(op!("ifne"), end)));
        self.push(end);
    }

    pub fn throw(&mut self) {
        let class = self.draft.pick(&THROWABLES[..5]);
        self.once(|body| _ = instantiate(&mut body.code, class).push(op!("athrow")));
    }

    /// Statements under handlers whose ranges overlap in any way. Each handler goes on somewhere after its range.
    pub fn guard(&mut self, first: Option<fn(&mut Self)>) {
        let (was_guarded, mut places) = (std::mem::replace(&mut self.guarded, true), vec![self.code.here()]);
        for index in 0..self.draft.rng.u8(1..=3) {
            let throws = self.draft.one_in(4).then_some(Self::throw as fn(&mut Self));
            first.filter(|_| index == 0).or(throws).unwrap_or(Self::statement)(self);
            places.push(self.code.here());
        }
        self.guarded = was_guarded;
        let (end, last, count) = (self.code.label(), places.len() - 1, self.draft.rng.u8(1..=3));
        self.goto(end);
        let mut handlers = Vec::new();
        for index in 1..=count {
            let from = self.draft.rng.usize(..last);
            let (from, to, catch) = match index == count && !self.draft.one_in(8) {
                true => (0, last, self.draft.pick(&[Constant::NONE, Constant::class(THROWABLES[9])])),
                false => (from, self.draft.rng.usize(from + 1..=last), Constant::class(self.draft.pick(&THROWABLES))),
            };
            handlers.push(Handler { from: places[from], to: places[to], using: self.code.here(), catch });
            let (class, number) = (self.draft.pick(&THROWABLES), i32::from(index) * 2);
            self.push(Insn::with(op!("instanceof"), Constant::class(class))).push(Insn::int(number));
            self.push(op!("ior")).fold(Kind::Int);
            self.held.clone().into_iter().for_each(|kind| self.constant(kind));
            let next = self.draft.pick(&places[to..]);
            self.goto(next);
        }
        if self.draft.one_in(4) {
            self.draft.rng.shuffle(&mut handlers);
        }
        self.code.handlers.extend(handlers);
        self.push(end);
    }

    fn new_lock(&mut self) -> Insn {
        instantiate(&mut self.code, OBJECT);
        Insn::load(Kind::Reference, self.store_new(Kind::Reference))
    }

    /// Holds two monitors, or one twice, and exits them in either order however the statement ends.
    pub fn synchronize(&mut self) {
        let first = self.new_lock();
        let mut locks = [first.clone(), if self.draft.rng.bool() { first } else { self.new_lock() }];
        let on_each = |body: &mut Self, locks: &[Insn], op: Op| {
            locks.iter().for_each(|lock| _ = body.push(lock.clone()).push(op));
        };
        on_each(self, &locks, op!("monitorenter"));
        self.draft.rng.shuffle(&mut locks);
        let (from, end) = (self.code.here(), self.code.label());
        self.statement();
        let using = self.goto(end).code.here();
        self.code.handlers.push(Handler { from, to: using, using, catch: Constant::NONE });
        on_each(self, &locks, op!("monitorexit"));
        self.push(op!("athrow")).push(end);
        on_each(self, &locks, op!("monitorexit"));
    }

    /// Has `op` meet a monitor that the thread does not own: `monitorexit` directly, and the others as they leave a
    /// `synchronized` method that has exited its own.
    pub fn unbalance(&mut self, op: Op) {
        if op == op!("monitorexit") {
            let lock = self.new_lock();
            self.push(lock).push(op);
        } else {
            self.call_unlocking(op);
        }
    }
}
