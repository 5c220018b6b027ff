//! Garbage collection: a function from state to state that keeps what is reachable.
//!
//! JVMS §2.5.3, JLS §12.6.1

use super::storage::{Marks, Moves};
use super::{Attempt, Fault, Kind, Machine, Reason, Ref, Report, State, Strength};

/// The least that is allocated between two collections, if the heap is large enough.
const LEAST_ALLOWANCE: u64 = 16 << 20;

/// What may be allocated in a full heap, so that an `OutOfMemoryError` can be made.
const LAST_RESORT: i64 = 64 << 10;

/// Which reference objects a collection clears when nothing stronger reaches their referents.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Clearing {
    /// None, so the program cannot tell that the collection took place.
    Nothing,
    /// Weak and phantom references.
    Weak,
    /// Soft references as well.
    Soft,
}

/// Discards unreachable objects in a way that no program and no trace can observe.
///
/// JVMS §2.5.3
pub fn collect(mut s: State) -> State {
    s.0.discard_unreachable(Clearing::Nothing);
    s
}

/// How much may be allocated before the next collection, when `live` bytes have survived the last.
pub(super) fn allowance(live: u64, heap_size: u64) -> i64 {
    live.max(LEAST_ALLOWANCE).min(heap_size.saturating_sub(live)) as i64
}

impl Machine {
    /// Collects garbage, and clears references as told.
    pub fn collect_garbage(&mut self, clearing: Clearing) {
        self.discard_unreachable(clearing);
        self.heap.allow(allowance(self.heap.used(), self.choices.heap_size));
    }

    /// Frees enough to allocate `bytes`. Soft references go only if nothing else helps. A heap with less than a
    /// hundredth to spare counts as full.
    ///
    /// JVMS §2.5.3, JVMS §6.3
    pub(crate) fn make_room(&mut self, bytes: u64) -> Attempt<()> {
        let usable = self.choices.heap_size - self.choices.heap_size / 100;
        for clearing in [Clearing::Weak, Clearing::Soft] {
            self.collect_garbage(clearing);
            if self.heap.used().saturating_add(bytes) <= usable {
                self.heap.allow(self.heap.allowance.max(bytes as i64));
                return Ok(());
            }
        }
        self.heap.allow(self.heap.allowance.max(LAST_RESORT));
        self.raise(Fault::OutOfMemoryError, Reason::HeapFull)
    }

    /// Finds the reachable objects, moves them together, and mends every reference. One to an object that is gone
    /// becomes `null`, and its reference object is handed to the class library.
    ///
    /// JLS §12.6.1
    fn discard_unreachable(&mut self, clearing: Clearing) {
        self.heap.report.0.iter_mut().for_each(|report| **report = Report::default());
        let mut roots = Vec::new();
        self.forward_roots(&mut |object| (roots.push(object), object).1);
        if clearing == Clearing::Nothing {
            roots.extend(self.method_area.weak_strings.values());
        }
        let (reachable, mut cleared) = self.reachable_from(roots, clearing);
        cleared.sort_by_key(|&reference| self.heap.identity(reference));
        self.heap.cleared.extend(cleared);
        let moves = self.heap.objects.compact(reachable);
        self.forward_roots(&mut |object| Ref(moves.of(object.0)));
        self.forward_objects(&moves);
        self.method_area.forward_weak_strings(|string| Ref(moves.of(string.0)));
    }

    /// Replaces each reference that the threads and the method area hold.
    fn forward_roots(&mut self, forward: &mut impl FnMut(Ref) -> Ref) {
        self.method_area.forward(forward);
        self.thread.forward(forward);
        self.scheduler.forward(forward);
        self.heap.cleared.iter_mut().for_each(|reference| *reference = forward(*reference));
    }

    /// The objects that can be reached from `roots`, and the reference objects among them whose referents cannot.
    ///
    /// JLS §12.6.1
    fn reachable_from(&self, roots: Vec<Ref>, clearing: Clearing) -> (Marks, Vec<Ref>) {
        let (mut reachable, mut found, mut weakly_held) = (Marks::new(&self.heap.objects), roots, Vec::new());
        while let Some(object) = found.pop() {
            if reachable.contains(object.0) {
                continue;
            }
            reachable.insert(object.0, self.size_of(object));
            let referent = self.class(self.heap.class_of(object)).referent.filter(|it| clearing.clears(it.0));
            self.reference_offsets(object).for_each(|offset| match self.heap.field::<Ref>(object, offset) {
                target if reachable.contains(target.0) => {}
                target if referent.is_some_and(|it| it.1 as usize == offset) => weakly_held.push((object, target)),
                target => found.push(target),
            });
        }
        weakly_held.retain(|(_, referent)| !reachable.contains(referent.0));
        (reachable, weakly_held.into_iter().map(|(reference, _)| reference).collect())
    }

    /// Mends the references within objects. One that is still right is not written, so its page stays shared.
    fn forward_objects(&mut self, moves: &Moves) {
        let (mut object, mut mended) = (Ref::NULL, Vec::new());
        while let Some(next) = self.object_after(object) {
            object = next;
            self.reference_offsets(object).for_each(|offset| {
                let old: Ref = self.heap.field(object, offset);
                mended.extend(Some((offset, Ref(moves.of(old.0)))).filter(|it| it.1 != old));
            });
            mended.drain(..).for_each(|(offset, new)| self.heap.store(object, offset, Kind::Reference, new.into()));
        }
    }
}

impl Clearing {
    fn clears(self, strength: Strength) -> bool {
        match strength {
            Strength::Strong => false,
            Strength::Soft => self == Clearing::Soft,
            Strength::Weak | Strength::Phantom => self != Clearing::Nothing,
        }
    }
}
