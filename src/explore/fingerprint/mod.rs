//! Telling whether two states have the same future.
//!
//! A fingerprint covers what has changed since a common state, the base. Objects newer than the base are numbered in
//! the order in which they are reached, so neither their addresses nor garbage count. Nor do the count of steps, which
//! thread ran last, variables that will not be read again, or what has been resolved.

mod memory;

use super::choices::{first_long_timeout, is_long};
use super::code::Methods;
use super::context::{Context, Memory, Node};
use crate::jdk::Vm;
use crate::jdk::script::{ClockUse, NANO_ORIGIN};
use crate::model::machine::storage::{Table, scramble};
use crate::model::machine::*;
use memory::Unsettled;
use rustc_hash::{FxHashMap, FxHashSet};
use std::hash::{Hash, Hasher};
use std::rc::Rc;
use xxhash_rust::xxh3::xxh3_128;

/// Changes are looked for in pieces of this many bytes. None spans two objects.
const PIECE: usize = 16;

/// Whether `value` is a reading of `System.nanoTime`, give or take some weeks.
fn is_time(value: u64) -> bool {
    value.wrapping_sub(NANO_ORIGIN) < 1 << 52
}

/// A state that others are compared with.
pub struct Base {
    vm: Vm,
    number: u64,
    objects: Vec<Ref>,

    /// Whether an object holds a time, against which the clock may be read.
    holds_time: bool,
    /// `AbstractQueuedSynchronizer` with the offsets of `head` and `tail`, if its code is taken on trust.
    queue: Option<(ClassId, [usize; 2])>,
}

impl Base {
    /// States match only if their bases are the same one.
    pub fn new(context: &mut Context, vm: &Vm) -> Rc<Base> {
        let (number, inside_locks) = (context.unique(), context.options.inside_locks);
        let class = vm.boot_class("java/util/concurrent/locks/AbstractQueuedSynchronizer").filter(|_| !inside_locks);
        let offset = |name| Some(vm.field_named(class?, name)?.offset as usize);
        let queue = class.zip(offset("head").zip(offset("tail")).map(<[usize; 2]>::from));
        let mut words = vm.heap.pages().pages().flat_map(|(_, page)| page.as_chunks().0);
        let holds_time = words.any(|&word| is_time(u64::from_le_bytes(word)));
        Rc::new(Base { vm: vm.clone(), queue, number, objects: vm.objects().collect(), holds_time })
    }

    /// A lock keeps a dummy node once a thread has queued for it. This makes `bytes`, which are those of `object` from
    /// `offset` on, look as if none ever had.
    fn clear_empty_queue(&self, m: &Machine, object: Ref, offset: usize, bytes: &mut [u8]) {
        let Some((class, ends)) = self.queue else { return };
        let [head, tail] = ends.map(|end| move || m.heap.field::<Ref>(object, end));
        if m.ancestry(m.heap.class_of(object)).any(|each| each == class) && head() == tail() {
            for end in ends.into_iter().filter_map(|end| end.checked_sub(offset)) {
                bytes.get_mut(end..end + 4).unwrap_or_default().fill(0);
            }
        }
    }

    /// Whether the objects of this base are still where they were in `later`.
    pub fn suits(&self, later: &Machine) -> bool {
        self.vm.heap.objects.compactions.0 == later.heap.objects.compactions.0
    }
}

/// The bytes that a fingerprint is the hash of.
#[derive(Default)]
struct Text(Vec<u8>);

impl Hasher for Text {
    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        self.0.extend_from_slice(bytes);
    }

    fn finish(&self) -> u64 {
        xxh3_128(&self.0) as u64
    }
}

/// Makes fingerprints, and keeps its buffers from one to the next.
#[derive(Default)]
pub struct Printer {
    text: Text,
    numbers: FxHashMap<Ref, u32>,
    reached: Vec<Ref>,
    /// The strings and classes that have become constants since the base.
    constants: FxHashSet<Ref>,
}

impl Printer {
    /// The fingerprint of a state.
    pub fn print(&mut self, context: &mut Context, base: &Base, Node { vm, trail, memory }: &Node) -> u128 {
        self.text.0.clear();
        self.numbers.clear();
        self.reached.clear();
        self.constants.clear();
        let script = &vm.platform.script;
        let now = script.now().unwrap_or(0);
        let is_relative = script.clock_use == ClockUse::Intervals && !base.holds_time;
        let mut pass =
            Pass { to: self, vm, base, newest: base.vm.heap.last_identity(), shift: is_relative.then_some(now) };
        pass.add((base.number, trail, script.clock_use, vm.heap.cleared.len(), first_long_timeout(vm)));
        pass.add((script.clock_use != ClockUse::Unread && !is_relative).then_some(now));
        pass.add(vm.platform.uncaught.as_ref().map(|ending| format!("{ending:?}")));
        let given = script.hashes.iter().filter(|given| *given.0 <= pass.newest);
        pass.add(given.fold(0, |all, (&object, &hash)| all ^ scramble(u64::from(object) << 32 | hash as u64)));
        pass.add_classes();
        pass.add_old_objects();
        for thread in vm.threads().filter(|thread| thread.activity != Activity::Terminated) {
            pass.add_thread(&mut context.methods, thread);
        }
        pass.add_new_objects(0);
        if let Some(memory) = memory.as_ref().filter(|_| context.options.weak || context.learned.uses_modes) {
            pass.add_memory(memory);
        }
        xxh3_128(&self.text.0)
    }
}

struct Pass<'a> {
    to: &'a mut Printer,
    vm: &'a Vm,
    base: &'a Base,
    /// The identity of the base's newest object.
    newest: u32,
    /// What to take off each time, if only intervals matter.
    shift: Option<u64>,
}

/// The elements of `table` that are not those of `base`, each with its place and what it was.
fn changes<'a, T: Clone + Default + PartialEq, const N: usize>(
    table: &'a Table<T, N>,
    base: &'a Table<T, N>,
) -> impl Iterator<Item = (u32, &'a T, Option<&'a T>)> {
    let elements = table.pages().unshared(base.pages()).flat_map(|(start, page)| (start as u32..).zip(page));
    let paired = elements.map(|(place, now)| (place, now, (place < base.count()).then(|| base.get(place))));
    paired.filter(|&(place, now, before)| place < table.count() && before != Some(now))
}

impl Pass<'_> {
    #[inline]
    fn add(&mut self, value: impl Hash) {
        value.hash(&mut self.to.text);
    }

    /// What stands for `object`: its identity if it is old, and otherwise its number counted down from the top.
    fn name(&mut self, object: Ref) -> u32 {
        let identity = self.vm.heap.identity(object);
        if identity <= self.newest {
            return identity;
        }
        *self.to.numbers.entry(object).or_insert_with(|| {
            self.to.reached.push(object);
            u32::MAX - self.to.reached.len() as u32
        })
    }

    fn add_reference(&mut self, object: Ref) {
        let name = self.name(object);
        self.add((u32::MAX, name));
    }

    fn add_slot(&mut self, slot: Value) {
        match slot.reference() {
            Some(object) => self.add_reference(object),
            None => self.add(slot),
        }
    }

    /// Adds those of `slots` that are live.
    fn add_slots(&mut self, slots: &[Value], is_live: impl Fn(usize) -> bool) {
        for (_, &slot) in slots.iter().enumerate().filter(|&(place, _)| is_live(place)) {
            match self.shift.and_then(|now| Some((i64::from_value(slot)? as u64, now))) {
                Some((time, now)) if is_time(time) => self.add(time - now),
                _ => self.add_slot(slot),
            }
        }
        self.add(0_u32);
    }

    /// Adds the states of classes, and static fields.
    fn add_classes(&mut self) {
        let (m, area, old) = (self.vm, &self.vm.method_area, &self.base.vm.method_area);
        let progress =
            |state: &ClassState| Some(state.status).filter(|status| !matches!(status, Status::Loaded | Status::Linked));
        let mut has_new_fields = false;
        for (class, now, before) in changes(area.states(), old.states()) {
            if before.is_none() {
                self.add(&m.class(ClassId(class)).name);
                has_new_fields |= !m.class(ClassId(class)).fields.is_empty();
            }
            if before.map(progress) != Some(progress(now)) {
                self.add((class, progress(now)));
            }
        }
        for (place, &slot, before) in changes(area.globals(), old.globals()) {
            let is_constant = |object: &Ref| m.is_a(*object, "java/lang/String") || m.is_a(*object, "java/lang/Class");
            match slot.reference().filter(|object| before.is_none() && !has_new_fields && is_constant(object)) {
                Some(constant) => _ = self.to.constants.insert(constant),
                None => {
                    self.add(place);
                    self.add_slot(slot);
                }
            }
        }
    }

    fn add_old_objects(&mut self) {
        let (heap, old, objects) = (&self.vm.heap, &self.base.vm.heap, &self.base.objects);
        let end = old.used() as usize;
        for (start, page) in heap.pages().unshared(old.pages()).take_while(|&(start, _)| start < end) {
            let before = old.pages().page(start).map_or(&[][..], |page| page.as_chunks::<PIECE>().0);
            for (place, &piece) in page.as_chunks::<PIECE>().0.iter().enumerate().take((end - start) / PIECE) {
                let before = before.get(place).copied().unwrap_or_default();
                if u128::from_ne_bytes(piece) == u128::from_ne_bytes(before) {
                    continue;
                }
                let (address, mut piece) = (start + place * PIECE, piece);
                let object = objects[objects.partition_point(|&object| heap.address_of(object) <= address) - 1];
                let offset = address - heap.address_of(object);
                self.base.clear_empty_queue(self.vm, object, offset, &mut piece);
                if piece != before {
                    self.add(address as u64);
                    self.add_bytes(object, offset, PIECE);
                }
            }
        }
    }

    fn add_memory(&mut self, memory: &Memory) {
        let (m, newest, done) = (self.vm, self.newest, self.to.reached.len());
        let unsettled = Unsettled::of(memory, m);
        unsettled.older_references().for_each(|object| _ = self.name(object));
        self.add_new_objects(done);
        let names: FxHashMap<u32, u32> =
            self.to.numbers.iter().map(|(&it, &name)| (m.heap.identity(it), name)).collect();
        self.add(
            unsettled
                .hash(m, &|identity| if identity <= newest { Some(identity) } else { names.get(&identity).copied() }),
        );
    }

    /// Adds the new objects that have been reached, but for those that are `done`.
    fn add_new_objects(&mut self, mut done: usize) {
        while let Some(&object) = self.to.reached.get(done) {
            let heap = &self.vm.heap;
            let hash = self.vm.platform.script.hashes.get(&heap.identity(object)).copied().unwrap_or(0);
            let owner = heap.owner(object).map_or(0, |owner| owner.0);
            self.add((heap.class_of(object), heap.peer(object), owner, hash, self.to.constants.contains(&object)));
            self.add_bytes(object, HEADER, self.vm.size_of(object) - HEADER);
            done += 1;
        }
    }

    /// Adds `length` bytes of `object` from `offset` on, with names in place of references.
    fn add_bytes(&mut self, object: Ref, offset: usize, length: usize) {
        let (m, start) = (self.vm, self.to.text.0.len());
        self.to.text.0.resize(start + length, 0);
        m.heap.read(object, offset, &mut self.to.text.0[start..]);
        self.base.clear_empty_queue(m, object, offset, &mut self.to.text.0[start..]);
        if let Some(now) = self.shift {
            for word in
                self.to.text.0[start..].as_chunks_mut().0.iter_mut().filter(|word| is_time(u64::from_le_bytes(**word)))
            {
                *word = (u64::from_le_bytes(*word) - now).to_le_bytes();
            }
        }
        let fields = m.class(m.heap.class_of(object)).reference_offsets.iter().map(|&field| field as usize);
        let components =
            m.heap.length_as(object, Kind::Reference).map_or(0..0, |_| offset.max(HEADER)..offset + length);
        for each in fields.filter(|field| (offset..offset + length).contains(field)).chain(components.step_by(4)) {
            let word = start + each - offset..start + each - offset + 4;
            if self.to.text.0[word.clone()] != [0; 4] {
                let name = self.name(m.heap.field(object, each));
                self.to.text.0[word].copy_from_slice(&name.to_le_bytes());
            }
        }
    }

    fn add_thread(&mut self, methods: &mut Methods, thread: &Thread) {
        let script = &self.vm.platform.script;
        self.add((u64::MAX, thread.id, is_long(self.vm, thread)));
        if self.base.vm.thread_by_id(thread.id).is_some_and(|before| std::ptr::eq(before, thread)) {
            return;
        }
        self.add((thread.notified, thread.permit, script.hashes_drawn.get(&thread.id)));
        self.add((std::mem::discriminant(&thread.activity), std::mem::discriminant(&thread.carrier)));
        let clock = script.now().filter(|_| script.clock_use != ClockUse::Unread);
        self.add(thread.activity.deadline().map(|deadline| clock.map(|now| deadline.saturating_sub(now))));
        match thread.activity {
            Activity::Entering(object) | Activity::Waiting(object, _) => self.add_reference(object),
            Activity::AwaitingInitialization(class) => self.add(class),
            _ => {}
        }
        self.add_reference(thread.object);
        self.add_reference(thread.attachment);
        match &thread.pending_exception {
            Some(Pending::Raised(exception)) => self.add_exception(exception),
            Some(Pending::Thrown(exception)) => self.add_reference(*exception),
            None => {}
        }
        for lock in &thread.locks {
            self.add((lock.depth, lock.undone));
            self.add_reference(lock.object);
        }
        for view in thread.frames.iter() {
            let ((method, index), catches) = (view.place(), matches!(view, Activation::Native(it) if it.catches));
            self.add((method, index, catches));
            let (m, facts) = (self.vm, methods.facts(self.vm, method));
            self.add_slots(view.locals(), |local| facts.is_live(m, view, local));
            self.add_slots(view.operands(), |_| true);
        }
        for task in thread.frames.tasks() {
            match task {
                Task::Construct(exception) => self.add_exception(exception),
                Task::Derive(derivation) => self.add((derivation.loader, derivation.file.bytes())),
                other => self.add(format!("{other:?}")),
            }
        }
    }

    fn add_exception(&mut self, exception: &Exception) {
        self.add((&exception.class, format!("{:?}", exception.argument)));
        match &exception.cause {
            Some(Cause::Existing(cause)) => self.add_reference(*cause),
            Some(Cause::New(cause)) => self.add_exception(cause),
            None => {}
        }
    }
}
