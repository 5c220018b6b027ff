//! `final` fields: what a thread sees of an object that has reached it through a race.
//!
//! JLS §17.5

use super::{Action, Clock, Memory};
use crate::machine::{ClassId, ThreadId};
use std::hash::Hash;

impl<V: Copy + Eq + Hash + Ord, A: Copy> Memory<V, A> {
    /// A constructor of `class` exits, normally or not, and so freezes the `final` fields of that class in `object`.
    ///
    /// JLS §17.5.1
    pub fn freeze(&mut self, thread: ThreadId, object: u32, class: ClassId) {
        let knowledge = self.knowledge(thread);
        let freeze = (knowledge.now(thread), knowledge.view.before.clone());
        knowledge.tick(thread);
        self.frozen.entry((object, class)).or_insert(freeze);
    }

    /// What happened before the freezes that `action` relies on: that of its own field, and those of the fields through
    /// which the thread has reached the object. A freeze counts only if it leads to the action, which it does not for a
    /// thread that was given the object before its constructor had ended.
    ///
    /// JLS §17.5.1
    fn guaranteed(&self, action: &Action<V, A>) -> Option<Clock> {
        let knowledge = self.threads.get(&action.thread)?;
        let freeze = action.final_in.and_then(|class| self.frozen.get(&(action.object, class)));
        let own =
            freeze.filter(|(moment, _)| knowledge.view.causes.has(*moment) && !knowledge.view.before.has(*moment));
        let all = own.map(|(_, before)| before).into_iter().chain(knowledge.reached.get(&action.object));
        all.cloned().reduce(|mut all, more| (all.join(&more), all).1)
    }

    /// The read `action` has seen a reference to `object`. The guarantee goes along the chain of dereferences.
    ///
    /// JLS §17.5.1
    pub fn dereference(&mut self, action: &Action<V, A>, object: u32) {
        if let Some(guaranteed) = self.guaranteed(action) {
            self.knowledge(action.thread).reached.entry(object).or_default().join(&guaranteed);
        }
    }

    /// The actions that count as happening before `action`. What a freeze adds holds for this action alone, and is not
    /// passed on to later ones.
    ///
    /// JLS §17.4.5, JLS §17.5.1, JLS §17.5.2
    pub(super) fn before(&self, action: &Action<V, A>) -> Clock {
        let mut before = self.guaranteed(action).unwrap_or_default();
        self.threads.get(&action.thread).into_iter().for_each(|knowledge| before.join(&knowledge.view.before));
        before
    }
}
