//! The steps around a difference, as a table of the HTML report.

use crate::jdk::report::printable;
use crate::trace::check::{Difference, Row, Spot};
use crate::trace::format::Value;
use maud::{Markup, html};

/// The model's steps on the left and the VM's on the right: those that agree, the first that does not, and the next.
pub(super) fn table(difference: &Difference) -> Markup {
    let agreed = &difference.agreed[difference.agreed.len().saturating_sub(8)..];
    let after = (0..difference.model.len().max(difference.vm.len()))
        .map(|at| [difference.model.get(at), difference.vm.get(at)]);
    let pairs: Vec<_> = agreed.iter().map(|row| [Some(row); 2]).chain(after).collect();
    let place = |at: usize, side: usize| pairs[at][side].and_then(|row| Some((row.method.as_ref()?, row.thread)));
    let is_new = |at: usize, side| place(at, side).is_some() && (at == 0 || place(at, side) != place(at - 1, side));
    let culprit = difference.culprit.as_ref().map(|culprit| (Some(&culprit.method), Some(culprit.pc)));
    let culprit = agreed.iter().rposition(|row| Some((row.method.as_ref(), row.pc)) == culprit);
    html! {
        div.scroll {
            table.traces {
                thead {
                    tr { th colspan="4" { "Model" } th.first colspan="4" { "VM" } }
                    tr { @for _ in 0..2 { th.first.number { "pc" } th { "op" } th { "stack" } th { "locals" } } }
                }
                @for (at, pair) in pairs.iter().enumerate() {
                    @if is_new(at, 0) || is_new(at, 1) {
                        tr.method {
                            @for side in 0..2 {
                                td.first colspan="4" {
                                    @if let Some((method, thread)) = place(at, side) {
                                        (printable(method))
                                        @if let Some(thread @ 2..) = thread { ", thread " (thread) }
                                    }
                                }
                            }
                        }
                    }
                    @let spots = if at == agreed.len() { &difference.spots[..] } else { &[] };
                    tr.culprit[Some(at) == culprit].differs[at == agreed.len()].later[at > agreed.len()] {
                        @for row in pair { (cells(*row, spots)) }
                    }
                }
            }
        }
    }
}

fn cells(row: Option<&Row>, spots: &[Spot]) -> Markup {
    let marked = |text: String, spot| html! { @if spots.contains(&spot) { mark { (text) } } @else { (text) } };
    let list = |values: &Option<Vec<Value>>, spot: fn(usize) -> Spot| {
        let values = values.as_deref().unwrap_or_default();
        let shown = values.iter().rposition(|value| *value != Value::Unknown).map_or(0, |last| last + 1);
        html! { @for (at, value) in values[..shown].iter().enumerate() { span.value { (marked(value.to_string(), spot(at))) } " " } }
    };
    html! {
        @match row {
            None => td.first colspan="4" {},
            Some(Row { instead: Some(text), .. }) => td.first colspan="4" { (marked(printable(text), Spot::Place)) },
            Some(row) => {
                td.first.number { @if let Some(pc) = row.pc { (marked(pc.to_string(), Spot::Place)) } }
                td.op { (marked(printable(row.op.as_deref().unwrap_or_default()), Spot::Place)) }
                td { (list(&row.stack, Spot::Stack)) }
                td { (list(&row.locals, Spot::Local)) }
            }
        }
    }
}
