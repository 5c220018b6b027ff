//! Garbage collection: a function from state to state that keeps what is reachable.
//!
//! JVMS §2.5.3, JLS §12.6.1

use super::storage::{Marks, Moves};
use super::{Attempt, Fault, Holdings, Kind, Machine, Reason, Ref, Report, State, Strength};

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
    /// hundredth to spare counts as full. If finalizers could free more, they get a turn before the next attempt.
    ///
    /// JVMS §2.5.3, JVMS §6.3
    pub(crate) fn make_room(&mut self, bytes: u64) -> Attempt<()> {
        let usable = self.choices.heap_size - self.choices.heap_size / 100;
        for clearing in [Clearing::Weak, Clearing::Soft] {
            let unfinalized = self.heap.unfinalized.len();
            self.collect_garbage(clearing);
            if self.heap.unfinalized.len() < unfinalized {
                self.end_turn();
            }
            if self.heap.used().saturating_add(bytes) <= usable {
                self.heap.allow(self.heap.allowance.max(bytes as i64));
                return Ok(());
            }
            if self.heap.unfinalized.len() < unfinalized {
                return Ok(());
            }
        }
        self.heap.allow(self.heap.allowance.max(LAST_RESORT));
        self.raise(Fault::OutOfMemoryError, Reason::HeapFull)
    }

    /// Finds the reachable objects, moves them together, and mends every reference.
    ///
    /// JLS §12.6.1
    fn discard_unreachable(&mut self, clearing: Clearing) {
        self.heap.report.0.iter_mut().for_each(|report| *report = Report::default());
        let mut roots = Vec::new();
        self.forward_roots(&mut |object| (roots.push(object), object).1);
        let mut search = Search::new(self, clearing, roots);
        if clearing != Clearing::Nothing {
            self.release_unreachable(&mut search);
        }
        let moves = self.heap.objects.compact(search.reached);
        let mut forward = |object: Ref| Ref(moves.of(object.0));
        self.forward_roots(&mut forward);
        self.method_area.forward(&mut forward);
        self.method_area.forward_weak_strings(forward);
        self.heap.unfinalized = self.heap.unfinalized.iter().map(|(&key, &object)| (key, forward(object))).collect();
        self.forward_objects(&moves);
    }

    /// What follows when no thread can reach an object, in this order. Soft and weak references to it are cleared. If it
    /// is unfinalized it becomes finalizable, and all that its finalizer could reach stays. Only of the rest are phantom
    /// references cleared, and classes unloaded.
    ///
    /// JLS §12.6.1, JLS §12.6.2, JLS §12.7
    fn release_unreachable(&mut self, search: &mut Search) {
        let mut cleared = search.take_references_to_unreached(|strength| strength != Strength::Phantom);
        let (unfinalized, finalizable): (_, im::OrdMap<u32, Ref>) =
            std::mem::take(&mut self.heap.unfinalized).into_iter().partition(|(_, it)| search.reached.contains(it.0));
        self.heap.unfinalized = unfinalized;
        self.heap.finalizable.extend(finalizable.values().copied());
        search.follow(self, finalizable.values().copied().collect());
        cleared.extend(search.take_references_to_unreached(|_| true));
        cleared.sort_by_key(|it| self.heap.identity(it.reference));
        for Referring { reference, offset, .. } in cleared {
            self.heap.store(reference, offset, Kind::Reference, Ref::NULL.into());
            self.heap.cleared.push_back(reference);
        }
        self.unload_unless(|object| search.reached.contains(object.0));
    }

    /// Replaces each reference that the threads hold, or that waits for the class library.
    fn forward_roots(&mut self, forward: &mut impl FnMut(Ref) -> Ref) {
        self.thread.forward(forward);
        self.scheduler.forward(forward);
        let waiting = self.heap.cleared.iter_mut().chain(self.heap.finalizable.iter_mut());
        waiting.for_each(|object| *object = forward(*object));
    }

    /// Mends the references within objects. One that is still right is not written, so its page stays shared.
    fn forward_objects(&mut self, moves: &Moves) {
        let mut object = Ref::NULL;
        while let Some(next) = self.object_after(object) {
            object = next;
            self.heap.reference_offsets(&self.method_area, object).for_each(|offset| {
                let old: Ref = self.heap.field(object, offset);
                if moves.of(old.0) != old.0 {
                    self.heap.store(object, offset, Kind::Reference, Ref(moves.of(old.0)).into());
                }
            });
        }
    }
}

/// A reference object whose referent is not kept by it.
struct Referring {
    reference: Ref,
    strength: Strength,
    offset: usize,
    referent: Ref,
}

/// The search for the objects that can be reached.
struct Search {
    clearing: Clearing,
    reached: Marks,
    /// For each class, whether an instance has been reached.
    in_use: Vec<bool>,
    holdings: Holdings,
    referring: Vec<Referring>,
}

impl Search {
    /// Reaches all that the machine holds for ever, the classes of running methods and the `roots`. If nothing is to be
    /// cleared, it also reaches all whose loss a program could notice.
    ///
    /// JLS §12.6.1
    fn new(m: &Machine, clearing: Clearing, mut roots: Vec<Ref>) -> Search {
        let mut holdings = m.holdings();
        roots.extend(holdings.remove(&Ref::NULL).into_iter().flatten());
        let running = m.threads().flat_map(|thread| thread.frames.iter());
        roots.extend(running.map(|frame| m.anchor_of(m.method(frame.method()).class)));
        if clearing == Clearing::Nothing {
            roots.extend(holdings.drain().flat_map(|(_, held)| held));
            roots.extend(m.method_area.weak_strings.values().chain(m.heap.unfinalized.values()));
        }
        let (reached, in_use) = (Marks::new(&m.heap.objects), vec![false; m.method_area.class_count() as usize]);
        let mut search = Search { clearing, reached, in_use, holdings, referring: Vec::new() };
        search.follow(m, roots);
        search
    }

    /// Reaches the objects that are `found`, and from each its class, what it refers to and what it holds.
    ///
    /// JLS §12.6.1, JLS §12.7
    fn follow(&mut self, m: &Machine, mut found: Vec<Ref>) {
        while let Some(object) = found.pop() {
            if self.reached.contains(object.0) {
                continue;
            }
            self.reached.insert(object.0, m.size_of(object));
            let class = m.heap.class_of(object);
            if !std::mem::replace(&mut self.in_use[class.0 as usize], true) {
                found.push(m.anchor_of(class));
            }
            if m.heap.peer(object) != 0 && m.heap.component_kind(object) == Kind::Void {
                found.extend(self.holdings.remove(&object).into_iter().flatten());
            }
            let weak = m.class(class).referent.filter(|it| self.clearing.clears(it.0));
            m.heap.reference_offsets(&m.method_area, object).for_each(|offset| {
                match (m.heap.field::<Ref>(object, offset), weak) {
                    (target, _) if self.reached.contains(target.0) => {}
                    (referent, Some((strength, place))) if place as usize == offset => {
                        self.referring.push(Referring { reference: object, strength, offset, referent });
                    }
                    (target, _) => found.push(target),
                }
            });
        }
    }

    fn take_references_to_unreached(&mut self, is_due: impl Fn(Strength) -> bool) -> Vec<Referring> {
        self.referring.extract_if(.., |it| is_due(it.strength) && !self.reached.contains(it.referent.0)).collect()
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
