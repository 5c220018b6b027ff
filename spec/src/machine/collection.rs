//! Garbage collection: a function from state to state that keeps what is reachable.
//!
//! JVMS §2.5.3, JLS §12.6.1

use super::heap::{CLASS, LENGTH};
use super::{Attempt, Fault, HEADER, Heap, Kind, Machine, MethodArea, Ref, State, Strength, array_size, raise};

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
    s.copy_live_objects(Clearing::Nothing);
    s
}

/// How much may be allocated before the next collection, when `live` bytes have survived the last.
pub(super) fn allowance(live: u64, heap_size: u64) -> i64 {
    live.max(LEAST_ALLOWANCE).min(heap_size.saturating_sub(live)) as i64
}

impl Machine {
    /// Collects garbage, and clears references as told.
    pub fn collect_garbage(&mut self, clearing: Clearing) {
        self.copy_live_objects(clearing);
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
        raise(Fault::OutOfMemoryError, "Java heap space")
    }

    /// Copies what the threads and the method area reach into an empty heap, breadth first.
    fn copy_live_objects(&mut self, clearing: Clearing) {
        let new = self.heap.emptied();
        let old = std::mem::replace(&mut self.heap, new.clone());
        let classes = self.method_area.clone();
        let mut copier = Copier { classes: &classes, old, new, clearing, undecided: Vec::new() };
        let mut forward = |object| copier.forward(object);
        self.method_area.forward(&mut forward);
        self.thread.forward(&mut forward);
        self.scheduler.forward(&mut forward);
        let cleared = self.heap.cleared.iter().map(|&reference| forward(reference)).collect();
        copier.new.cleared = cleared;
        let mut strings: Vec<_> = std::mem::take(&mut self.method_area.weak_strings).into_iter().collect();
        if clearing == Clearing::Nothing {
            strings.sort();
            strings.iter().for_each(|&(_, string)| _ = copier.forward(string));
        }
        copier.finish();
        let survivors = strings.into_iter().filter_map(|(units, string)| Some((units, copier.copy_of(string)?)));
        self.method_area.weak_strings = survivors.collect();
        self.heap = copier.new;
    }
}

impl MethodArea {
    #[inline]
    pub(super) fn size_of(&self, heap: &Heap, object: Ref) -> usize {
        match heap.component_kind(object) {
            Kind::Void => self.class(heap.class_of(object)).instance_size(),
            kind => array_size(kind, heap.length(object)),
        }
    }
}

struct Copier<'a> {
    classes: &'a MethodArea,
    /// An object that has been copied has no class here, and its new place as its length.
    old: Heap,
    new: Heap,
    clearing: Clearing,
    /// Reference objects, with the offset of a referent that may or may not survive.
    undecided: Vec<(Ref, usize)>,
}

impl Copier<'_> {
    #[inline]
    fn copy_of(&self, object: Ref) -> Option<Ref> {
        (self.old.header(object, CLASS) == 0).then(|| Ref(self.old.header(object, LENGTH)))
    }

    fn forward(&mut self, object: Ref) -> Ref {
        if let Some(copy) = self.copy_of(object) {
            return copy;
        }
        let copy = self.new.adopt(&self.old, object, self.classes.size_of(&self.old, object));
        self.old.set_header(object, CLASS, 0);
        self.old.set_header(object, LENGTH, copy.0);
        copy
    }

    #[inline]
    fn forward_field(&mut self, object: Ref, offset: usize) {
        let target: Ref = self.new.field(object, offset);
        if !target.is_null() {
            let copy = self.forward(target);
            self.new.set_field(object, offset, copy);
        }
    }

    fn scan(&mut self, object: Ref) {
        for index in 0..self.new.length_as(object, Kind::Reference).unwrap_or(0) {
            self.forward_field(object, HEADER + 4 * index);
        }
        let class = self.classes.class(self.new.class_of(object));
        let weak = class.referent.filter(|&(strength, _)| match self.clearing {
            Clearing::Nothing => false,
            Clearing::Weak => strength != Strength::Soft && strength != Strength::Strong,
            Clearing::Soft => strength != Strength::Strong,
        });
        for &offset in &class.reference_offsets {
            match weak {
                Some((_, referent)) if referent == offset => self.undecided.push((object, offset as usize)),
                _ => self.forward_field(object, offset as usize),
            }
        }
    }

    fn finish(&mut self) {
        let mut scanned = Heap::START;
        while let Some(object) = self.new.object_at(scanned) {
            self.scan(object);
            scanned += self.classes.size_of(&self.new, object);
        }
        // The order of copying depends on earlier collections, and the program must not see that.
        let mut undecided = std::mem::take(&mut self.undecided);
        undecided.sort_by_key(|&(reference, _)| self.new.identity(reference));
        for (reference, offset) in undecided {
            let survivor = self.copy_of(self.new.field(reference, offset));
            self.new.set_field(reference, offset, survivor.unwrap_or(Ref::NULL));
            if survivor.is_none() {
                self.new.cleared.push_back(reference);
            }
        }
    }
}
