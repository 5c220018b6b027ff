//! Telling in words what the threads of one run do to each other.

use super::footprint::{Order, Place, Use, Variable};
use super::report::Step;
use super::turn::Runner;
use crate::jdk::report::{show_value, thread_name};
use crate::jdk::stack::{Site, is_hidden, is_written, sites};
use crate::model::classfile::mutf8;
use crate::model::machine::*;
use rustc_hash::FxHashMap;

/// One use of a place, in words.
#[derive(Clone)]
pub struct Line {
    thread: ThreadId,
    /// The place, and whether it is changed. A line without one is always shown.
    touch: Option<(Place, bool)>,
    pub step: Step,
}

impl Runner<'_> {
    /// Tells of a use of `place` as the program's line that leads to it: a lock, an unlock or a call of the library.
    pub(super) fn narrate(&mut self, place: Place, how: Use, order: Order) {
        let (m, Some(caller)) = (&self.vm, self.levels.top().written_site(self.site.index)) else { return };
        let called = sites(m, &m.thread).take_while(|site| !is_written(m, site.method));
        let called =
            called.filter(|site| !is_hidden(m, site.method)).last().or(Some(self.site)).filter(|_| caller != self.site);
        let action = match (called, place, order) {
            (Some(called), ..) if called.method.is_declared() => {
                let class = m.class(m.method(called.method).class).java_name();
                let (class, name) = (class.rsplit('.').next().unwrap_or_default(), m.signature(called.method).0);
                format!("calls {class}.{}", mutf8::to_string(name))
            }
            (_, Place::Monitor(_), Order::Acquire) => "locks".into(),
            (_, Place::Monitor(_), Order::Release) => "unlocks".into(),
            (_, Place::Monitor(_), _) => "waits to lock".into(),
            _ => return,
        };
        let monitor = called.is_none().then(|| m.objects().find(|&it| m.heap.identity(it) == place.object())).flatten();
        let variable = monitor.map(|object| show_value(m, Kind::Reference, object.into()));
        self.add_line(caller, Some((place, how != Use::Read)), action, variable, None);
    }

    /// Tells of a read or write that the program makes or asks for. That takes the place of the line for the call.
    pub(super) fn narrate_access(&mut self, location: Location, variable: Variable, how: Use, value: Value) {
        let level = self.levels.top();
        let is_shown = level.reports_races || level.is_direct;
        let Some(caller) = level.written_site(self.site.index).filter(|_| is_shown) else { return };
        let place = Place::of(&self.vm, location);
        self.lines.pop_if(|line| line.touch.is_some_and(|touch| touch.0 == place) && line.step.variable.is_none());
        let name = match location {
            Location::Static(field) | Location::Field(_, field) if field.flags.is_final() => return,
            Location::Component(array, index) => {
                format!("{}[{index}]", show_value(&self.vm, Kind::Reference, array.into()))
            }
            _ => variable.name(&self.vm),
        };
        let (action, value) =
            (if how == Use::Read { "reads" } else { "writes" }, show_value(&self.vm, variable.kind(&self.vm), value));
        self.add_line(caller, Some((place, how != Use::Read)), action.into(), Some(name), Some(value));
    }

    /// Tells of an exception that the program throws.
    pub(super) fn narrate_throw(&mut self, exception: Ref) {
        let thrown = self.vm.class(self.vm.heap.class_of(exception)).java_name();
        if let Some(caller) = self.levels.top().written_site(self.site.index).filter(|it| *it == self.site) {
            self.add_line(caller, None, "throws".into(), Some(thrown), None);
        }
    }

    fn add_line(
        &mut self,
        site: Site,
        touch: Option<(Place, bool)>,
        action: String,
        variable: Option<String>,
        value: Option<String>,
    ) {
        let (thread, at) = (self.vm.thread.id, site.describe(&self.vm));
        let step = Step { thread: thread_name(&self.vm, thread), at, action, variable, value, weak: false };
        self.lines.push(Line { thread, touch, step });
    }
}

/// The lines on places that one thread changes and another uses, each once in a row.
pub fn table(lines: Vec<Line>) -> Vec<Step> {
    let mut uses: FxHashMap<Place, (ThreadId, bool, bool)> = FxHashMap::default();
    for (thread, (place, changes)) in lines.iter().filter_map(|line| Some((line.thread, line.touch?))) {
        let (first, is_shared, is_changed) = uses.entry(place).or_insert((thread, false, false));
        (*is_shared, *is_changed) = (*is_shared || *first != thread, *is_changed || changes);
    }
    let matters = |line: &Line| {
        line.touch.is_none_or(|(place, _)| matches!(uses[&place], (_, true, true)) || matches!(place, Place::Permit(_)))
    };
    let mut steps: Vec<Step> = lines.iter().filter(|line| matters(line)).map(|line| line.step.clone()).collect();
    let is_rethrown = |next: &Step, last: &Step| {
        next.action == "throws"
            && (&next.thread, &next.action, &next.variable) == (&last.thread, &last.action, &last.variable)
    };
    steps.dedup_by(|next, last| next == last || is_rethrown(next, last));
    steps
}
