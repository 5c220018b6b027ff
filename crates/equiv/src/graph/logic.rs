//! Truths and choices.

use super::*;

impl Graph {
    pub fn not(&mut self, a: Id) -> Id {
        self.decide(a, FALSE, TRUE)
    }

    pub fn and(&mut self, a: Id, b: Id) -> Id {
        self.decide(a, b, FALSE)
    }

    pub fn or(&mut self, a: Id, b: Id) -> Id {
        self.decide(a, TRUE, b)
    }

    /// `a`, and not `b`.
    pub fn without(&mut self, a: Id, b: Id) -> Id {
        self.decide(b, FALSE, a)
    }

    /// The first atom of a truth. Constants come after all atoms.
    fn first_atom(&self, truth: Id) -> Id {
        if truth <= TRUE { FALSE } else { self.node(truth).parts[0] }
    }

    /// What `truth` comes to if `atom`, which no atom of it comes before, holds and if it does not.
    fn cases(&self, truth: Id, atom: Id) -> [Id; 2] {
        if self.first_atom(truth) == atom { [1, 2].map(|part| self.node(truth).parts[part]) } else { [truth; 2] }
    }

    fn decision(&mut self, atom: Id, high: Id, low: Id) -> Id {
        if high == low { high } else { self.make(Op::Decision, Sort::Truth, &[atom, high, low]) }
    }

    /// [`select`](Self::select) for truths.
    fn decide(&mut self, condition: Id, a: Id, b: Id) -> Id {
        match (condition, a, b) {
            (TRUE, ..) => a,
            (FALSE, ..) => b,
            (_, TRUE, FALSE) => condition,
            _ if a == b => a,
            _ => self.remembered(Memo::Decide, [condition, a, b], FALSE, |graph| {
                let atom = graph.first_atom(condition).max(graph.first_atom(a)).max(graph.first_atom(b));
                let [c, a, b] = [condition, a, b].map(|truth| graph.cases(truth, atom));
                let [high, low] = [0, 1].map(|case| graph.decide(c[case], a[case], b[case]));
                graph.decision(atom, high, low)
            }),
        }
    }

    /// A truth that agrees with `truth` wherever `care` holds, and depends on nothing else of it.
    pub fn within(&mut self, truth: Id, care: Id) -> Id {
        if truth <= TRUE || care <= TRUE {
            return truth;
        }
        self.remembered(Memo::Within, [truth, care, FALSE], FALSE, |graph| {
            let atom = graph.first_atom(truth).max(graph.first_atom(care));
            match (graph.cases(truth, atom), graph.cases(care, atom)) {
                _ if truth == care => TRUE,
                ([_, truth], [FALSE, care]) | ([truth, _], [care, FALSE]) => graph.within(truth, care),
                (truth, care) => {
                    let [high, low] = [0, 1].map(|case| graph.within(truth[case], care[case]));
                    graph.decision(atom, high, low)
                }
            }
        })
    }

    /// `a` if `condition` holds, and otherwise `b`.
    pub fn select(&mut self, condition: Id, a: Id, b: Id) -> Id {
        if condition <= TRUE || a == b || self.sort(a) == Sort::Truth {
            return self.decide(condition, a, b);
        }
        // Where both ways can give one value, there is one choice of it.
        for (condition_holds, inner, other) in [(true, a, b), (false, b, a)] {
            let Some([nested, x, y]) = self.choice(inner).filter(|it| it[1..].contains(&other)) else { continue };
            let (nested, rare) = if y == other { (nested, x) } else { (self.not(nested), y) };
            let when = if condition_holds { self.and(nested, condition) } else { self.without(nested, condition) };
            return self.select(when, rare, other);
        }
        let (condition, a, b) = if a < b { (condition, a, b) } else { (self.not(condition), b, a) };
        self.make(Op::Select, self.sort(a), &[condition, a, b])
    }

    /// What `value` comes to where `care` holds, if that settles its outermost choices.
    pub fn settled(&mut self, mut value: Id, care: Id) -> Id {
        while let Some([condition, a, b]) = self.choice(value) {
            match self.within(condition, care) {
                TRUE => value = a,
                FALSE => value = b,
                _ => break,
            }
        }
        value
    }

    /// Applies `work` to each value that `value` chooses from.
    pub fn map_choices(&mut self, value: Id, work: &mut dyn FnMut(&mut Graph, Id) -> Id) -> Id {
        fn map(
            graph: &mut Graph,
            id: Id,
            work: &mut dyn FnMut(&mut Graph, Id) -> Id,
            seen: &mut FxHashMap<Id, Id>,
        ) -> Id {
            if let Some(&known) = seen.get(&id) {
                return known;
            }
            let result = match graph.choice(id) {
                None => work(graph, id),
                Some([condition, a, b]) => {
                    let [a, b] = [a, b].map(|value| map(graph, value, work, seen));
                    graph.select(condition, a, b)
                }
            };
            *seen.entry(id).or_insert(result)
        }
        map(self, value, work, &mut FxHashMap::default())
    }

    /// A condition under which `a` and `b` are built alike, and so are the same value.
    pub fn agree(&mut self, a: Id, b: Id) -> Id {
        let (a, b) = (a.max(b), a.min(b));
        if a == b || self.sort(a) != self.sort(b) {
            return if a == b { TRUE } else { FALSE };
        }
        self.remembered(Memo::Agree, [a, b, FALSE], FALSE, |graph| {
            if graph.sort(a) == Sort::Truth {
                let not_b = graph.not(b);
                return graph.decide(a, b, not_b);
            }
            if let Some(([condition, x, y], other)) = graph.either_choice(a, b) {
                let [x, y] = [x, y].map(|value| graph.agree(value, other));
                return graph.decide(condition, x, y);
            }
            let (x, y) = (graph.node(a).clone(), graph.node(b).clone());
            if x.op != y.op || x.parts.len() != y.parts.len() {
                return FALSE;
            }
            let straight = graph.all_agree(&x.parts, &y.parts);
            match x.op {
                Op::Binary(operation) if arithmetic::commutes(operation) => {
                    let crossed = graph.all_agree(&x.parts, &[y.parts[1], y.parts[0]]);
                    graph.or(straight, crossed)
                }
                _ => straight,
            }
        })
    }

    pub(super) fn either_choice(&self, a: Id, b: Id) -> Option<([Id; 3], Id)> {
        self.choice(a).map(|choice| (choice, b)).or(self.choice(b).map(|choice| (choice, a)))
    }

    fn all_agree(&mut self, a: &[Id], b: &[Id]) -> Id {
        a.iter().zip(b).fold(TRUE, |all, (&a, &b)| if all == FALSE { FALSE } else { self.both_agree(all, a, b) })
    }

    fn both_agree(&mut self, all: Id, a: Id, b: Id) -> Id {
        let agree = self.agree(a, b);
        self.and(all, agree)
    }

    /// Whether `a` and `b` are the same value. Unlike in a comparison, NaN is itself and the two zeros differ.
    pub fn same(&mut self, a: Id, b: Id) -> Id {
        let (agree, sort) = (self.agree(a, b), self.sort(a));
        if agree == TRUE || sort == Sort::Truth || sort != self.sort(b) {
            return agree;
        }
        let equal = match sort.is_floating() {
            true if self.bits(a).and(self.bits(b)).is_some() => FALSE,
            true => self.function(query::SAME, Sort::Truth, &[a.min(b), a.max(b)]),
            false => self.binary(Binary::Equal, a, b),
        };
        self.or(agree, equal)
    }

    /// Whether `truth` is false by logic, or because a value would have to equal two constants.
    pub fn is_false(&self, truth: Id) -> bool {
        !self.can_hold(truth, &mut Vec::new(), &mut 2000)
    }

    fn can_hold(&self, truth: Id, values: &mut Vec<Id>, fuel: &mut u32) -> bool {
        if truth <= TRUE || *fuel == 0 {
            return truth != FALSE;
        }
        *fuel -= 1;
        let [atom, high, low] = [0, 1, 2].map(|part| self.node(truth).parts[part]);
        let Node { op, parts, .. } = self.node(atom);
        let is_pinned = *op == Op::Binary(Binary::Equal)
            && !self.sort(parts[0]).is_floating()
            && parts.iter().any(|&part| self.bits(part).is_some());
        let value = parts.iter().copied().find(|&part| is_pinned && self.bits(part).is_none());
        if self.can_hold(low, values, fuel) {
            return true;
        }
        if value.is_some_and(|value| values.contains(&value)) {
            return false;
        }
        let count = values.len();
        values.extend(value);
        let holds = self.can_hold(high, values, fuel);
        values.truncate(count);
        holds
    }
}
