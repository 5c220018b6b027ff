//! Formulas with shared parts, in a normal form, so that most equal values are the same node.
//!
//! A truth is a decision diagram: `Decision(atom, high, low)`, with newer atoms first. So whatever follows from logic
//! alone needs no solver. Every NaN is the same constant.

mod arithmetic;
mod heap;
mod logic;
mod query;
#[cfg(test)]
mod tests;

pub use heap::Place;
pub use query::{Model, Query};

use jvmspec_model::machine::Kind;
use jvmspec_model::machine::primitives::{Binary, Sort, Unary};
use rustc_hash::FxHashMap;

/// A formula. Its parts have lower numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Id(pub u32);

pub const FALSE: Id = Id(0);
pub const TRUE: Id = Id(1);
pub const NULL: Id = Id(2);

/// A text, such as the name of a class or field. Equal texts have equal numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Key(u32);

/// The outermost operation of a formula.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Op {
    Constant(u64),
    /// An unknown, by the time at which it gets its value. It may be a whole heap.
    Unknown(u32),
    Unary(Unary),
    Binary(Binary),
    Select,
    /// A step of a decision diagram. Parts: an atom, what holds if it does, and what holds if not.
    Decision,
    /// A function of which nothing is known but that it is one.
    Function(Key),
    /// An object that is always the same: a string constant or a `Class`.
    Literal(Key),
    /// The object of this class that is made at this time, after so many others. Its parts are its lengths.
    New {
        time: u32,
        number: u32,
        class: Key,
        is_blank: bool,
    },
    /// What a heap holds in this field or kind of component. Parts: heap, object, index.
    Read(Key, Kind),
    /// A heap after a write. Parts: heap, object, index, value.
    Write(Key, Kind),
    /// The first heap, with this field or kind of component as in the second.
    Forget(Key, Kind),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Node {
    pub op: Op,
    pub sort: Sort,
    pub parts: Vec<Id>,
}

/// The most nodes and remembered results that one graph may have. Past that, its answers mean nothing.
const MOST_WORK: usize = 400_000;

pub struct Graph {
    nodes: Vec<Node>,
    /// For each node, the latest time that it mentions.
    ages: Vec<u32>,
    ids: FxHashMap<Node, Id>,
    texts: Vec<String>,
    keys: FxHashMap<String, Key>,
    memo: FxHashMap<(Memo, [Id; 3]), Id>,
    time: u32,
    depth: u32,
    is_too_deep: bool,
}

/// The operations whose results are remembered.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Memo {
    Decide,
    Within,
    Agree,
    Equal,
    Read(Key),
}

impl Graph {
    pub fn new() -> Graph {
        let (nodes, ages, ids, texts, keys, memo) = Default::default();
        let mut graph = Graph { nodes, ages, ids, texts, keys, memo, time: 0, depth: 0, is_too_deep: false };
        _ = [(Sort::Truth, 0), (Sort::Truth, 1), (Sort::Name, 0)].map(|(sort, bits)| graph.constant(sort, bits));
        graph
    }

    /// Whether the graph has passed its limits. Nothing that it has said may be used then.
    pub fn is_spent(&self) -> bool {
        self.is_too_deep || self.nodes.len() + self.memo.len() > MOST_WORK
    }

    pub fn node(&self, id: Id) -> &Node {
        &self.nodes[id.0 as usize]
    }

    pub fn sort(&self, id: Id) -> Sort {
        self.node(id).sort
    }

    pub fn bits(&self, id: Id) -> Option<u64> {
        if let Op::Constant(bits) = self.node(id).op { Some(bits) } else { None }
    }

    pub fn age(&self, id: Id) -> u32 {
        self.ages[id.0 as usize]
    }

    pub fn key(&mut self, text: &str) -> Key {
        self.keys.get(text).copied().unwrap_or_else(|| {
            self.texts.push(text.into());
            *self.keys.entry(text.into()).or_insert(Key(self.texts.len() as u32 - 1))
        })
    }

    pub fn text(&self, key: Key) -> &str {
        &self.texts[key.0 as usize]
    }

    /// The node as it stands.
    pub fn make(&mut self, op: Op, sort: Sort, parts: &[Id]) -> Id {
        let node = Node { op, sort, parts: parts.to_vec() };
        self.ids.get(&node).copied().unwrap_or_else(|| {
            let own = if let Op::Unknown(time) | Op::New { time, .. } = op { time } else { 0 };
            self.ages.push(parts.iter().map(|&part| self.age(part)).fold(own, u32::max));
            self.nodes.push(node.clone());
            *self.ids.entry(node).or_insert(Id(self.nodes.len() as u32 - 1))
        })
    }

    pub fn constant(&mut self, sort: Sort, bits: u64) -> Id {
        let bits = match sort {
            Sort::Float if f32::from_bits(bits as u32).is_nan() => f32::NAN.to_bits().into(),
            Sort::Double if f64::from_bits(bits).is_nan() => f64::NAN.to_bits(),
            _ => bits & (u64::MAX >> (64 - sort.width())),
        };
        self.make(Op::Constant(bits), sort, &[])
    }

    /// A time later than all before.
    pub fn tick(&mut self) -> u32 {
        self.time += 1;
        self.time
    }

    /// A new unknown.
    pub fn unknown(&mut self, sort: Sort) -> Id {
        let time = self.tick();
        self.leaf(Op::Unknown(time), sort, &[])
    }

    /// The function `name` of `parts`.
    pub fn function(&mut self, name: &str, sort: Sort, parts: &[Id]) -> Id {
        let key = self.key(name);
        self.leaf(Op::Function(key), sort, parts)
    }

    /// A node that is not taken apart. If it is a truth, it becomes an atom.
    fn leaf(&mut self, op: Op, sort: Sort, parts: &[Id]) -> Id {
        let id = self.make(op, sort, parts);
        if sort == Sort::Truth { self.make(Op::Decision, sort, &[id, TRUE, FALSE]) } else { id }
    }

    /// The condition and the two values of a choice that is no truth.
    pub fn choice(&self, id: Id) -> Option<[Id; 3]> {
        let node = self.node(id);
        (node.op == Op::Select).then(|| [node.parts[0], node.parts[1], node.parts[2]])
    }

    /// `id` with each node that `map` has replaced. What is worked out on the way is added to `map`.
    pub fn substitute(&mut self, id: Id, map: &mut FxHashMap<Id, Id>) -> Id {
        if let Some(&known) = map.get(&id) {
            return known;
        }
        let Node { op, sort, parts } = self.node(id).clone();
        let result = self.deeper(id, |graph| {
            let new: Vec<Id> = parts.iter().map(|&part| graph.substitute(part, map)).collect();
            match op {
                Op::Unary(operation) => graph.unary(operation, new[0]),
                Op::Binary(operation) => graph.binary(operation, new[0], new[1]),
                Op::Select | Op::Decision => graph.select(new[0], new[1], new[2]),
                Op::Read(key, kind) => graph.read_raw(new[0], Place { key, kind, object: new[1], index: new[2] }),
                Op::Constant(_) => id,
                _ => graph.leaf(op, sort, &new),
            }
        });
        map.insert(id, result);
        result
    }

    fn remembered(&mut self, memo: Memo, of: [Id; 3], otherwise: Id, work: impl FnOnce(&mut Graph) -> Id) -> Id {
        self.memo.get(&(memo, of)).copied().unwrap_or_else(|| {
            let result = self.deeper(otherwise, work);
            self.memo.insert((memo, of), result);
            result
        })
    }

    /// Does `work`, which may recurse. A graph that is spent gives `otherwise`, which is of the right sort.
    fn deeper(&mut self, otherwise: Id, work: impl FnOnce(&mut Graph) -> Id) -> Id {
        self.is_too_deep |= self.depth > 4000;
        if self.is_spent() {
            return otherwise;
        }
        self.depth += 1;
        let result = work(self);
        self.depth -= 1;
        result
    }
}
