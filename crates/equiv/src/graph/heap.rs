//! Heaps as formulas: an unknown heap, and writes to it.

use super::*;
use jvmspec_model::machine::words::Operand;
use jvmspec_terms::{Form, Term, Terms};
use std::collections::BTreeSet;

/// A field or a component. The object of a static field and the index of any field are [`NULL`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    pub key: Key,
    pub kind: Kind,
    pub object: Id,
    pub index: Id,
}

/// A `boolean` is held as a truth, so that logic knows that it has two values.
fn held_as(kind: Kind) -> Sort {
    if kind == Kind::Boolean { Sort::Truth } else { kind.computational_type().sort() }
}

impl Graph {
    /// The node for a constant or an operation of the rules, whose `parts` are given.
    pub fn of_form(&mut self, form: Form, parts: &[Id]) -> Id {
        match form {
            Form::Constant(sort, bits) => self.constant(sort, bits),
            Form::Unary(operation, ..) => self.unary(operation, parts[0]),
            Form::Binary(operation, ..) => self.binary(operation, parts[0], parts[1]),
            Form::Select(..) => self.select(parts[0], parts[1], parts[2]),
            Form::Variable(..) | Form::Answer(..) => unreachable!("the caller knows these"),
        }
    }

    /// The node for a term whose one unknown is `unknown`.
    fn of_term(&mut self, term: Term, unknown: Id) -> Id {
        let parts: Vec<Id> = term.parts().map(|part| self.of_term(part, unknown)).collect();
        if let Form::Variable(..) = term.form() { unknown } else { self.of_form(term.form(), &parts) }
    }

    /// A new unknown that a variable of `kind` can hold: as it is held, and as an operand.
    pub fn unknown_of(&mut self, kind: Kind) -> (Id, Id) {
        let held = self.unknown(held_as(kind));
        (held, self.operand(kind, held))
    }

    fn operand(&mut self, kind: Kind, held: Id) -> Id {
        match kind {
            Kind::Boolean => {
                let [one, zero] = [1, 0].map(|bits| self.constant(Sort::Int, bits));
                self.select(held, one, zero)
            }
            Kind::Byte | Kind::Char | Kind::Short => {
                let terms = Terms::default();
                let whole = Operand { of: kind.computational_type(), word: terms.variable(Sort::Int, 0) };
                self.of_term(whole.narrowed(kind).word, held)
            }
            _ => held,
        }
    }

    /// The heap after `value`, which fits, is written at `place`.
    pub fn write(&mut self, heap: Id, place: Place, mut value: Id) -> Id {
        if place.kind == Kind::Boolean {
            let zero = self.constant(Sort::Int, 0);
            let is_zero = self.binary(Binary::Equal, value, zero);
            value = self.not(is_zero);
        }
        self.make(Op::Write(place.key, place.kind), Sort::Name, &[heap, place.object, place.index, value])
    }

    pub fn read(&mut self, heap: Id, place: Place) -> Id {
        let held = self.read_raw(heap, place);
        self.operand(place.kind, held)
    }

    pub(super) fn read_raw(&mut self, heap: Id, place: Place) -> Id {
        let (sort, Place { key, kind, object, index }) = (held_as(place.kind), place);
        let zero = self.constant(sort, 0);
        self.remembered(Memo::Read(key), [heap, object, index], zero, |graph| {
            let Node { op, parts, .. } = graph.node(heap).clone();
            match op {
                Op::Select => {
                    let [a, b] = [parts[1], parts[2]].map(|heap| graph.read_raw(heap, place));
                    graph.select(parts[0], a, b)
                }
                Op::Write(written, _) if written == key => {
                    let [a, b] = [(object, parts[1]), (index, parts[2])].map(|(a, b)| graph.same(a, b));
                    let is_here = graph.and(a, b);
                    let before = if is_here == TRUE { zero } else { graph.read_raw(parts[0], place) };
                    graph.select(is_here, parts[3], before)
                }
                Op::Forget(forgotten, _) if forgotten == key => graph.read_raw(parts[1], place),
                Op::Write(..) | Op::Forget(..) => graph.read_raw(parts[0], place),
                _ if matches!(graph.node(object).op, Op::New { time, is_blank: true, .. } if graph.age(heap) < time) => zero,
                _ => graph.leaf(Op::Read(key, kind), sort, &[heap, object, index]),
            }
        })
    }

    /// The places at which `heap` may differ from `base`, if it comes from that by writes alone.
    pub fn written(&self, heap: Id, base: Id) -> Option<Vec<Place>> {
        let (mut places, mut seen, mut rest) = (Vec::new(), BTreeSet::from([base]), vec![heap]);
        while let Some(heap) = rest.pop() {
            let Node { op, parts, .. } = self.node(heap);
            match *op {
                _ if !seen.insert(heap) => {}
                Op::Select => rest.extend(&parts[1..]),
                Op::Write(key, kind) => {
                    places.push(Place { key, kind, object: parts[1], index: parts[2] });
                    rest.push(parts[0]);
                }
                _ => return None,
            }
        }
        Some(places)
    }

    /// Whether two heaps that come from `base` hold the same everywhere.
    pub fn same_heap(&mut self, [a, b]: [Id; 2], base: Id, care: Id) -> Id {
        let agree = self.agree(a, b);
        if self.without(care, agree) == FALSE {
            return TRUE;
        }
        let Some((ours, theirs)) = self.written(a, base).zip(self.written(b, base)) else { return agree };
        let everywhere = ours.into_iter().chain(theirs).fold(TRUE, |all, place| {
            let [a, b] = [a, b].map(|heap| self.read_raw(heap, place));
            let same = self.same(a, b);
            self.and(all, same)
        });
        self.or(agree, everywhere)
    }
}
