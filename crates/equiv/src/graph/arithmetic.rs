//! The primitives, in normal form. Each law here holds for all values, and is tested against the primitives.

use super::*;
use std::collections::BTreeMap;

/// A sum of values with their factors. The constant is the factor of `None`.
type Sum = BTreeMap<Option<Id>, u64>;

pub fn commutes(operation: Binary) -> bool {
    matches!(operation, Binary::Add | Binary::Multiply | Binary::And | Binary::Or | Binary::Xor | Binary::Equal)
}

impl Graph {
    pub fn unary(&mut self, operation: Unary, a: Id) -> Id {
        let Node { op, sort, ref parts } = *self.node(a);
        let inner = parts.first().copied().unwrap_or(a);
        match (operation, op) {
            (Unary::Not, _) => self.not(a),
            (_, Op::Constant(bits)) => self.constant(operation.result(sort), operation.apply(sort, bits)),
            _ if self.is_among_constants(a) => self.map_choices(a, &mut |graph, a| graph.unary(operation, a)),
            (Unary::Negate, _) if !sort.is_floating() => self.sum(sort, &[(a, u64::MAX)]),
            (Unary::Negate, Op::Unary(Unary::Negate)) => inner,
            (Unary::Abs, Op::Unary(Unary::Negate | Unary::Abs)) => self.unary(operation, inner),
            (Unary::LowBits(outer), Op::Unary(Unary::LowBits(count))) if count <= outer => a,
            (Unary::Convert(to), Op::Unary(Unary::Convert(_)))
                if self.sort(inner) == to
                    && matches!((to, sort), (Sort::Int, Sort::Long) | (Sort::Float, Sort::Double)) =>
            {
                inner
            }
            _ => self.make(Op::Unary(operation), operation.result(sort), &[a]),
        }
    }

    /// Whether `id` is one of a few constants.
    fn is_among_constants(&self, id: Id) -> bool {
        fn is_among(graph: &Graph, id: Id, depth: u32) -> bool {
            let is_choice = |[_, a, b]: [Id; 3]| depth > 0 && [a, b].iter().all(|&it| is_among(graph, it, depth - 1));
            graph.bits(id).is_some() || graph.choice(id).is_some_and(is_choice)
        }
        is_among(self, id, 3)
    }

    pub fn binary(&mut self, operation: Binary, a: Id, b: Id) -> Id {
        let sort = self.sort(a);
        if let (Some(x), Some(y)) = (self.bits(a), self.bits(b)) {
            return self.constant(operation.result(sort), operation.apply(sort, x, y));
        }
        match (sort, operation) {
            (Sort::Truth, Binary::And) => self.and(a, b),
            (Sort::Truth, Binary::Or) => self.or(a, b),
            (Sort::Truth, _) => {
                let agree = self.agree(a, b);
                if operation == Binary::Equal { agree } else { self.not(agree) }
            }
            (Sort::Name, _) => self.same_object(a, b),
            _ if self.is_among_constants(a) && self.is_among_constants(b) => {
                self.map_choices(a, &mut |graph, a| graph.map_choices(b, &mut |graph, b| graph.binary(operation, a, b)))
            }
            (_, Binary::Equal | Binary::Less | Binary::AtMost) => self.compare(operation, a, b),
            // A constant goes last, and otherwise the older value first.
            _ if commutes(operation) && (self.bits(a).is_some(), a) > (self.bits(b).is_some(), b) => {
                self.binary(operation, b, a)
            }
            _ if sort.is_floating() => self.on_reals(operation, sort, a, b),
            _ => self.on_integers(operation, sort, a, b),
        }
    }

    /// All comparisons of two values use the same atoms, in such a way that logic knows that they exclude each other.
    fn compare(&mut self, operation: Binary, a: Id, b: Id) -> Id {
        let is_floating = self.sort(a).is_floating();
        if a == b && (!is_floating || operation == Binary::Less) {
            return if operation == Binary::Less { FALSE } else { TRUE };
        }
        let mut atom = |operation, parts: [Id; 2]| self.leaf(Op::Binary(operation), Sort::Truth, &parts);
        let (old, new) = (a.min(b), a.max(b));
        let equal = atom(Binary::Equal, [old, new]);
        if operation == Binary::Equal || a == b {
            return equal;
        }
        let rises = atom(Binary::Less, [old, new]);
        let less = match (a == old, is_floating) {
            (true, _) => rises,
            (false, false) => self.not(rises),
            (false, true) => {
                let falls = atom(Binary::Less, [new, old]);
                self.without(falls, rises)
            }
        };
        if operation == Binary::Less { self.without(less, equal) } else { self.or(less, equal) }
    }

    fn on_reals(&mut self, operation: Binary, sort: Sort, a: Id, b: Id) -> Id {
        let number = self.bits(b).map(|bits| f64::from_bits(Unary::Convert(Sort::Double).apply(sort, bits)));
        let is_power_of_two = |x: f64| x.to_bits() << 12 == 0 && (1e-30..1e30).contains(&x.abs());
        match (operation, number) {
            (Binary::Subtract, _) => {
                let negated = self.unary(Unary::Negate, b);
                self.binary(Binary::Add, a, negated)
            }
            (Binary::Multiply, Some(1.0)) => a,
            (Binary::Multiply, Some(-1.0)) => self.unary(Unary::Negate, a),
            (Binary::Multiply, Some(2.0)) => self.binary(Binary::Add, a, a),
            (Binary::Add, Some(zero @ 0.0)) if zero.is_sign_negative() => a,
            (Binary::Divide, Some(divisor)) if is_power_of_two(divisor) => {
                let inverse = self.constant(sort, Unary::Convert(sort).apply(Sort::Double, (1.0 / divisor).to_bits()));
                self.binary(Binary::Multiply, a, inverse)
            }
            _ => self.make(Op::Binary(operation), sort, &[a, b]),
        }
    }

    fn on_integers(&mut self, operation: Binary, sort: Sort, a: Id, b: Id) -> Id {
        use Binary::*;
        let (ones, inner) = (u64::MAX >> (64 - sort.width()), self.node(a).clone());
        match (operation, self.bits(b)) {
            (Add, _) => self.sum(sort, &[(a, 1), (b, 1)]),
            (Subtract, _) => self.sum(sort, &[(a, 1), (b, u64::MAX)]),
            (Multiply, Some(factor)) => self.sum(sort, &[(a, factor)]),
            (ShiftLeft, Some(distance)) if distance < sort.width().into() => self.sum(sort, &[(a, 1 << distance)]),
            (Divide, Some(1)) | (Or | Xor | ShiftRight | ShiftRightUnsigned, Some(0)) => a,
            (And, Some(0)) => b,
            (And, Some(mask)) if mask == ones => a,
            (And | Or, _) if a == b => a,
            (Xor, _) if a == b => self.constant(sort, 0),
            (And | Or | Xor, Some(_)) if inner.op == Op::Binary(operation) && self.bits(inner.parts[1]).is_some() => {
                let both = self.binary(operation, inner.parts[1], b);
                self.binary(operation, inner.parts[0], both)
            }
            _ => self.make(Op::Binary(operation), sort, &[a, b]),
        }
    }

    /// The sum of some values, each times its factor: the oldest first, and the constant last.
    fn sum(&mut self, sort: Sort, addends: &[(Id, u64)]) -> Id {
        let mut sum = Sum::new();
        addends.iter().for_each(|&(value, factor)| self.add_to(&mut sum, value, factor, 24));
        let constant = sum.remove(&None).unwrap_or(0);
        let mut total = None;
        for (value, factor) in sum.into_iter().chain([(None, constant)]) {
            let factor = self.constant(sort, factor);
            let addend = match (value, self.bits(factor)) {
                (_, Some(0)) => continue,
                (None, _) => factor,
                (Some(value), Some(1)) => value,
                (Some(value), _) => self.make(Op::Binary(Binary::Multiply), sort, &[value, factor]),
            };
            total = Some(total.map_or(addend, |total| self.make(Op::Binary(Binary::Add), sort, &[total, addend])));
        }
        total.unwrap_or_else(|| self.constant(sort, 0))
    }

    /// A long sum is taken apart only so `deep`.
    fn add_to(&self, sum: &mut Sum, value: Id, factor: u64, deep: u32) {
        let Node { op, parts, .. } = self.node(value);
        let (value, factor) = match *op {
            Op::Constant(bits) => (None, factor.wrapping_mul(bits)),
            Op::Binary(Binary::Add) if deep > 0 => {
                self.add_to(sum, parts[0], factor, deep - 1);
                return self.add_to(sum, parts[1], factor, 0);
            }
            Op::Binary(Binary::Multiply) if let Some(bits) = self.bits(parts[1]) => {
                (Some(parts[0]), factor.wrapping_mul(bits))
            }
            _ => (Some(value), factor),
        };
        let known = sum.entry(value).or_default();
        *known = known.wrapping_add(factor);
    }

    /// A new object is none that was there before, and literals differ as their texts do.
    fn same_object(&mut self, a: Id, b: Id) -> Id {
        let (a, b) = (a.max(b), a.min(b));
        if a == b {
            return TRUE;
        }
        self.remembered(Memo::Equal, [a, b, FALSE], FALSE, |graph| {
            if let Some(([condition, x, y], other)) = graph.either_choice(a, b) {
                let [x, y] = [x, y].map(|value| graph.same_object(value, other));
                return graph.select(condition, x, y);
            }
            let (x, y) = (graph.node(a).clone(), graph.node(b).clone());
            match (x.op, y.op) {
                (Op::New { .. }, Op::New { .. }) if x.op == y.op && x.parts.len() == y.parts.len() => {
                    x.parts.iter().zip(&y.parts).fold(TRUE, |all, (&x, &y)| {
                        let equal = graph.binary(Binary::Equal, x, y);
                        graph.and(all, equal)
                    })
                }
                (
                    Op::New { .. } | Op::Literal(_) | Op::Constant(_),
                    Op::New { .. } | Op::Literal(_) | Op::Constant(_),
                ) => FALSE,
                (Op::New { time, .. }, _) if graph.age(b) < time => FALSE,
                (_, Op::New { time, .. }) if graph.age(a) < time => FALSE,
                _ => graph.leaf(Op::Binary(Binary::Equal), Sort::Truth, &[b, a]),
            }
        })
    }
}
