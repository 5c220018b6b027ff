//! A step explained by its rule.

use super::Stepper;
use super::place::FrameId;
use super::scope::{Scope, is_over};
use super::search::{Direction, Where};
use super::view::{Invocation, StepView, Variable};
use crate::jdk::Vm;
use crate::jdk::stack::Site;
use crate::model::machine::*;
use serde::Serialize;

/// How far back the last step in sight is looked for.
const FURTHEST: u64 = 1 << 22;

/// A step with the rule that defines it.
#[derive(Clone, Debug, Serialize)]
pub struct Why {
    /// The step.
    #[serde(flatten)]
    pub step: StepView,
    /// What the rule says, in Markdown.
    pub explanation: Option<String>,
    /// The operand stack before the step, if a method takes it.
    pub before: Option<Vec<Variable>>,
    /// That stack now or, after a return, the invoker's.
    pub after: Option<Vec<Variable>>,
    /// The exception that the rule has raised, and the line of the model that did.
    pub raised: Option<(String, Option<String>)>,
    /// How many steps in skipped frames have followed.
    pub skipped: u64,
}

fn operands(m: &Machine, frame: FrameId) -> Option<Vec<Variable>> {
    let view = frame.view(m).filter(|view| m.code(view.method()).is_some())?;
    Some(Invocation::of(m, frame.depth, view).stack)
}

impl Why {
    /// The next step of `m`, unless the program is over. For a machine that is stuck, it is the step that failed.
    pub fn next(m: &Machine) -> Option<Why> {
        (!is_over(m)).then(|| Why::before(StepView::of(m), operands(m, FrameId::current(m))))
    }

    /// The instruction that `frame` takes next, or that it is in the middle of.
    pub fn in_frame(m: &Machine, frame: FrameId) -> Option<Why> {
        if frame == FrameId::current(m) && !is_over(m) {
            return Why::next(m);
        }
        let step = frame.and_callers(m).find_map(|(_, view)| StepView::at(m, Site::of(m, view)?))?;
        Some(Why::before(step, operands(m, frame)))
    }

    fn before(step: StepView, before: Option<Vec<Variable>>) -> Why {
        let explanation = crate::source::rule_text(step.rule, &step.section);
        Why { explanation, step, before, after: None, raised: None, skipped: 0 }
    }

    fn between(earlier: &Vm, now: &Vm) -> Option<Why> {
        let frame = FrameId::current(earlier);
        let thread = now.thread_by_id(frame.thread).filter(|_| !is_over(now));
        let raised = match thread.and_then(|thread| thread.pending_exception.as_ref()) {
            Some(Pending::Raised(exception)) => {
                let file = |path: &'static str| path.rfind("spec/src/").map_or(path, |start| &path[start..]);
                let source = exception.raised_at.0.map(|at| format!("{}:{}", file(at.file()), at.line()));
                Some((dotted(exception.class.as_bytes()), source))
            }
            _ => None,
        };
        let depth = thread.map(|thread| thread.frames.depth().min(frame.depth));
        let after = depth.and_then(|depth| operands(now, FrameId { depth, ..frame }));
        Some(Why { after, raised, skipped: now.steps - earlier.steps - 1, ..Why::next(earlier)? })
    }
}

impl Stepper {
    /// Goes back to the last state in sight, if this one is not, and if there is one nearby that is not before `floor`.
    pub fn back_in_sight(&mut self, floor: u64) {
        let scope = Scope::new(self.entered.clone());
        if !scope.has(self.vm()) {
            let floor = floor.max(self.vm().steps.saturating_sub(FURTHEST));
            let (vm, mut searcher) = self.parts();
            _ = searcher.nearest(vm, Direction::Backward, floor, &scope);
        }
    }

    /// The last step. If that was in a skipped frame, it is the last one in sight, such as the call into the library.
    pub fn why(&mut self) -> Option<Why> {
        let (mut earlier, scope) = (self.previous()?, Scope::from(self.vm(), self.entered.clone()));
        let in_sight = |m: &Machine| scope.has_frame(m, m.thread.frames.top().method());
        if in_sight(self.vm()) && !in_sight(&earlier) && self.vm().steps != self.main {
            let (floor, probe) = (earlier.steps.saturating_sub(FURTHEST), |m: &Machine, it| scope.has_frame(m, it));
            self.parts().1.previous(&mut earlier, floor, &Where(probe, in_sight)).ok()?;
        }
        Why::between(&earlier, self.vm())
    }
}
