//! The normal form keeps the value of every formula.

use super::*;
use crate::replay::numbers::number;
use jvmspec_model::machine::Kind;

/// The value of a node, for these values of the unknowns.
fn value(graph: &Graph, id: Id, known: &mut FxHashMap<Id, u64>) -> u64 {
    if let Some(&bits) = known.get(&id) {
        return bits;
    }
    let Node { op, parts, .. } = graph.node(id);
    let of: Vec<u64> = parts.iter().map(|&part| value(graph, part, known)).collect();
    let bits = match *op {
        Op::Constant(bits) => bits,
        Op::Unary(operation) => operation.apply(graph.sort(parts[0]), of[0]),
        Op::Binary(operation) => operation.apply(graph.sort(parts[0]), of[0], of[1]),
        Op::Select | Op::Decision => of[if of[0] != 0 { 1 } else { 2 }],
        _ => unreachable!("{op:?}"),
    };
    *known.entry(id).or_insert(bits)
}

/// Builds formulas at random, each from earlier ones, beside their values.
fn normal_forms_keep_values(seed: u64) -> bool {
    use Binary::*;
    let (mut rng, mut graph, mut known) = (fastrand::Rng::with_seed(seed), Graph::new(), FxHashMap::default());
    let kinds = [[Kind::Int, Kind::Long], [Kind::Float, Kind::Double]][rng.usize(..2)];
    let sorts = kinds.map(|kind| kind.computational_type().sort());
    let mut pool = vec![(TRUE, 1)];
    for (kind, sort) in kinds.into_iter().zip(sorts).cycle().take(6) {
        let [(unknown, bits), (_, constant)] =
            [(); 2].map(|()| (graph.unknown(sort), number(&mut rng, kind, &[]).bits()));
        known.insert(unknown, bits);
        pool.extend([(unknown, bits), (graph.constant(sort, constant), constant)]);
    }
    (0..150).all(|_| {
        let sort = [sorts[0], sorts[0], sorts[1], Sort::Truth][rng.usize(..4)];
        let [a, b, condition] = [sort, sort, Sort::Truth].map(|sort| {
            let fitting: Vec<_> = pool.iter().copied().filter(|it| graph.sort(it.0) == sort).collect();
            fitting[rng.usize(..fitting.len())]
        });
        let converts = sorts.map(Unary::Convert).into_iter().filter(|&it| it != Unary::Convert(sort));
        let (unary, binary): (Vec<Unary>, &[Binary]) = match sort {
            Sort::Truth => (vec![Unary::Not], &[And, Or, Xor, Equal]),
            Sort::Float | Sort::Double => (
                converts.chain([Unary::Negate, Unary::Abs]).collect(),
                &[Add, Subtract, Multiply, Divide, Equal, Less, AtMost],
            ),
            _ => (
                converts.chain([Unary::Negate, Unary::LowBits(8), Unary::LowBits(16)]).collect(),
                &[
                    Add,
                    Subtract,
                    Multiply,
                    Divide,
                    And,
                    Or,
                    Xor,
                    ShiftLeft,
                    ShiftRight,
                    ShiftRightUnsigned,
                    Equal,
                    Less,
                    AtMost,
                ],
            ),
        };
        let (unary, binary) = (unary[rng.usize(..unary.len())], binary[rng.usize(..binary.len())]);
        let (id, right) = match rng.u8(..6) {
            0 => (graph.unary(unary, a.0), unary.apply(sort, a.1)),
            1 => (graph.select(condition.0, a.0, b.0), if condition.1 != 0 { a.1 } else { b.1 }),
            _ => (graph.binary(binary, a.0, b.0), binary.apply(sort, a.1, b.1)),
        };
        pool.push((id, right));
        let (agree, settled) = (graph.agree(a.0, b.0), graph.settled(id, condition.0));
        let [found, agree, settled] = [id, agree, settled].map(|id| value(&graph, id, &mut known));
        let result = graph.sort(id);
        let [found, right, settled] = [found, right, settled].map(|bits| graph.constant(result, bits));
        let [a, b] = [a.1, b.1].map(|bits| graph.constant(sort, bits));
        graph.is_spent()
            || found == right
                && (agree == 0 || a == b)
                && (condition.1 == 0 || settled == right && !graph.is_false(condition.0))
    })
}

#[test]
fn the_normal_form_keeps_values() {
    let mut check = quickcheck::QuickCheck::new().rng(quickcheck::Gen::from_size_and_seed(100, 1)).tests(3000);
    check.quickcheck(normal_forms_keep_values as fn(u64) -> bool);
}
