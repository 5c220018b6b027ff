//! Whether a truth can hold: by logic, or else by the solver while there is time.

use crate::graph::*;
use jvmspec_proofs::{Answer, Solver};
use rustc_hash::FxHashMap;
use std::time::{Duration, Instant};

pub struct Oracle {
    pub solver: Option<Solver>,
    /// The time that the solver has for one method.
    pub limit: Duration,
    /// When that is over. Without a deadline, the solver is not asked.
    pub deadline: Option<Instant>,
    /// What has gone wrong with the solver first, if anything.
    pub trouble: Option<String>,
}

/// What the solver says of inputs for which the versions differ. An object is any number but 0.
#[derive(Debug, Default)]
pub struct Hints {
    pub arguments: Vec<Option<u64>>,
    /// What the heap holds, by field or kind of component, object and index.
    pub heap: FxHashMap<(String, u64, u64), u64>,
    pub lengths: FxHashMap<u64, u64>,
}

impl Oracle {
    /// Gives the solver at most one `share` of the limit.
    fn ask(&mut self, script: &str, wanted: &[(Id, String)], share: u32) -> Option<Answer> {
        let (solver, left) = (self.solver.as_mut()?, self.deadline?.saturating_duration_since(Instant::now()));
        let (names, limit) = (Vec::from_iter(wanted.iter().map(|it| it.1.clone())), left.min(self.limit / share));
        let answer = if left.is_zero() { Ok(Answer::Unknown) } else { solver.ask(script, &names, limit) };
        Some(answer.unwrap_or_else(|error| {
            self.trouble.get_or_insert(format!("{error:#}"));
            Answer::Unknown
        }))
    }

    /// Whether it is quickly seen that `truth` cannot hold.
    pub fn rules_out(&mut self, graph: &Graph, truth: Id) -> bool {
        let is_asked = self.deadline.is_some_and(|it| Instant::now() < it) && truth != TRUE;
        graph.is_false(truth)
            || is_asked && self.ask(&graph.query(truth, true).script, &[], 8) == Some(Answer::Impossible)
    }

    /// Shows that `truth` cannot hold. Otherwise it gives words to add to the reason, and perhaps values of the `inputs`.
    pub fn refute(
        &mut self,
        graph: &Graph,
        truth: Id,
        inputs: &(Vec<Id>, Id),
    ) -> Result<(), (String, Option<Box<Hints>>)> {
        if graph.is_false(truth) {
            return Ok(());
        }
        let mut hints = None;
        for loosen in [true, false].into_iter().take_while({
            let is_asked = self.deadline.is_some();
            move |_| is_asked
        }) {
            let Query { script, wanted, is_loose } = graph.query(truth, loosen);
            match self.ask(&script, &wanted, if is_loose { 4 } else { 2 }) {
                Some(Answer::Impossible) => return Ok(()),
                Some(Answer::Possible(values)) => {
                    let model = self.with_short_arrays(graph, script, &wanted, values);
                    hints = Some(Box::new(Hints::of(graph, &model, inputs)));
                }
                _ if is_loose => {}
                _ => return Err((", and the solver has run out of time".into(), hints)),
            }
            if !is_loose {
                break;
            }
        }
        Err((String::new(), hints))
    }

    /// The model that `values` are, or one with arrays that a run has room for.
    fn with_short_arrays(
        &mut self,
        graph: &Graph,
        mut script: String,
        wanted: &[(Id, String)],
        mut values: Vec<u64>,
    ) -> Model {
        let lengths = Vec::from_iter(wanted.iter().zip(&values).filter(|((id, _), _)| is_length(graph, *id)));
        if lengths.iter().any(|(_, length)| **length > 64) {
            script.extend(lengths.iter().map(|((_, name), _)| format!("\n(assert (bvule {name} #x00000040))")));
            if let Some(Answer::Possible(shorter)) = self.ask(&script, wanted, 8) {
                values = shorter;
            }
        }
        wanted.iter().map(|it| it.0).zip(values).collect()
    }
}

fn is_length(graph: &Graph, id: Id) -> bool {
    matches!(graph.node(id).op, Op::Function(key) if graph.text(key) == "length")
}

impl Hints {
    /// A read of a later heap tells something too, since most calls change little.
    fn of(graph: &Graph, model: &Model, (arguments, heap): &(Vec<Id>, Id)) -> Hints {
        let value =
            |id: Id| model.get(if graph.node(id).op == Op::Decision { &graph.node(id).parts[0] } else { &id }).copied();
        let mut hints = Hints { arguments: arguments.iter().map(|&it| value(it)).collect(), ..Hints::default() };
        for (&id, &bits) in model {
            let Node { op, parts, .. } = graph.node(id);
            let part = |index: usize| model.get(&parts[index]).copied().unwrap_or(0);
            if let Op::Read(key, _) = op {
                let known = hints.heap.entry((graph.text(*key).into(), part(1), part(2))).or_insert(bits);
                *known = if parts[0] == *heap { bits } else { *known };
            } else if is_length(graph, id) {
                hints.lengths.insert(part(0), bits);
            }
        }
        hints
    }
}
