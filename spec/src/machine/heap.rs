//! Class instances and arrays.
//!
//! Objects lie one after another in pages of bytes. Each starts with a header of four words: its class (with the kind
//! of its components, for an array), its length, its identity and the owner of its monitor. Fields and components
//! follow, packed by type; their class says what they are.
//!
//! JVMS §2.5.3, JVMS §2.7

use super::storage::{Pages, scramble};
use super::{Abrupt, Attempt, ClassId, JavaType, Kind, Machine, Ref, ThreadId, Value};
use serde::{Deserialize, Serialize};

const PAGE: usize = 4096;
const ALIGNMENT: usize = 16;

pub(super) const CLASS: usize = 0;
pub(super) const LENGTH: usize = 4;
const IDENTITY: usize = 8;
const OWNER: usize = 12;

/// The offset of the first field or component of an object.
pub const HEADER: usize = 16;

/// A flat memory of bytes, all zero at first.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Memory(Pages<u8, PAGE>);

impl Memory {
    /// The `N` bytes at `address`, which is a multiple of `N`.
    #[inline(always)]
    fn word<const N: usize>(&self, address: usize) -> [u8; N] {
        self.0.page(address).map_or([0; N], |page| page.as_chunks().0[address % PAGE / N])
    }

    /// The same, at an `offset` from an address whose page has just been found, and is often the right one.
    #[inline(always)]
    fn word_near<const N: usize>(&self, near: usize, offset: usize) -> [u8; N] {
        match self.0.page(near).and_then(|page| page.as_chunks().0.get((near % PAGE + offset) / N)) {
            Some(&word) => word,
            None => self.word(near + offset),
        }
    }

    #[inline(always)]
    fn set_word<const N: usize>(&mut self, address: usize, bytes: [u8; N]) {
        self.0.update(address, |page| page.as_chunks_mut().0[address % PAGE / N] = bytes);
    }

    /// Fills `bytes` from `address` on.
    #[inline]
    pub fn read(&self, mut address: usize, mut bytes: &mut [u8]) {
        while !bytes.is_empty() {
            let (part, rest) = bytes.split_at_mut(bytes.len().min(PAGE - address % PAGE));
            match self.0.page(address) {
                Some(page) => part.copy_from_slice(&page[address % PAGE..][..part.len()]),
                None => part.fill(0),
            }
            (address, bytes) = (address + part.len(), rest);
        }
    }

    /// Stores `bytes` from `address` on.
    #[inline]
    pub fn write(&mut self, mut address: usize, mut bytes: &[u8]) {
        while !bytes.is_empty() {
            let (part, rest) = bytes.split_at(bytes.len().min(PAGE - address % PAGE));
            self.0.update(address, |page| page[address % PAGE..][..part.len()].copy_from_slice(part));
            (address, bytes) = (address + part.len(), rest);
        }
    }

    /// Copies `length` bytes as if through a temporary, so that the two ranges may overlap.
    pub fn copy_within(&mut self, from: usize, to: usize, length: usize) {
        const CHUNK: usize = 256;
        let mut buffer = [0; CHUNK];
        let chunks = length.div_ceil(CHUNK);
        for i in 0..chunks {
            let start = CHUNK * if to > from { chunks - 1 - i } else { i };
            let chunk = &mut buffer[..CHUNK.min(length - start)];
            self.read(from + start, chunk);
            self.write(to + start, chunk);
        }
    }

    /// Copies `length` bytes of `source` to a range that is still zero. What was never written is skipped.
    #[inline]
    fn copy_from(&mut self, source: &Memory, from: usize, to: usize, length: usize) {
        let mut done = 0;
        while done < length {
            let start = (from + done) % PAGE;
            let count = (length - done).min(PAGE - start);
            if let Some(page) = source.0.page(from + done) {
                self.write(to + done, &page[start..start + count]);
            }
            done += count;
        }
    }
}

/// The memory from which all class instances and arrays are allocated.
///
/// JVMS §2.5.3
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Heap {
    memory: Memory,
    /// Where the next object goes.
    pub(super) end: usize,
    /// How many objects have ever been allocated.
    objects: u32,
    /// How many more bytes may be allocated before the next collection.
    pub(super) allowance: i64,
    /// How many bytes will be in use by then.
    threshold: i64,
    /// Reference objects that a collection has cleared, and that the class library has yet to take (JLS §12.6.1).
    pub cleared: im::Vector<Ref>,
}

#[inline(always)]
fn address(object: Ref, offset: usize) -> usize {
    object.0 as usize * ALIGNMENT + offset
}

/// The bytes that an array takes.
#[inline(always)]
pub fn array_size(kind: Kind, length: usize) -> usize {
    aligned(HEADER + kind.size() * length)
}

#[inline(always)]
pub(super) fn aligned(size: usize) -> usize {
    (size + ALIGNMENT - 1) & !(ALIGNMENT - 1)
}

impl Heap {
    pub(super) fn new(heap_size: u64) -> Heap {
        let allowance = super::allowance(0, heap_size);
        Heap {
            memory: Memory::default(),
            end: ALIGNMENT,
            objects: 0,
            allowance,
            threshold: allowance,
            cleared: im::Vector::new(),
        }
    }

    /// A heap with the same history and no object, for a collection to fill.
    pub(super) fn emptied(&self) -> Heap {
        Heap { memory: Memory::default(), end: ALIGNMENT, cleared: self.cleared.clone(), ..*self }
    }

    /// How many bytes are in use, garbage included.
    pub fn used(&self) -> u64 {
        self.end as u64
    }

    /// The pages that hold the objects.
    pub fn pages(&self) -> &Pages<u8, PAGE> {
        &self.memory.0
    }

    /// Where `object` starts in the [`pages`](Self::pages).
    pub fn address_of(&self, object: Ref) -> usize {
        address(object, 0)
    }

    /// The bytes in use as a program sees them: a collection that it cannot observe frees none.
    pub fn charged(&self) -> u64 {
        (self.threshold - self.allowance) as u64
    }

    /// How many bytes will be in use when the next collection is due.
    pub fn threshold(&self) -> u64 {
        self.threshold as u64
    }

    /// The memory that it takes to keep this heap as well as `other`.
    pub fn bytes_apart_from(&self, other: &Heap) -> u64 {
        (self.memory.0.count_apart_from(&other.memory.0) * PAGE) as u64
    }

    /// Lets `allowance` more bytes be allocated before the next collection.
    pub(super) fn allow(&mut self, allowance: i64) {
        (self.allowance, self.threshold) = (allowance, self.end as i64 + allowance);
    }

    #[inline(always)]
    pub(super) fn header(&self, object: Ref, word: usize) -> u32 {
        u32::from_le_bytes(self.memory.word(address(object, word)))
    }

    #[inline(always)]
    pub(super) fn set_header(&mut self, object: Ref, word: usize, value: u32) {
        self.memory.set_word(address(object, word), value.to_le_bytes());
    }

    /// The class of `object`.
    #[inline(always)]
    pub fn class_of(&self, object: Ref) -> ClassId {
        ClassId(self.header(object, CLASS) >> 4)
    }

    /// The same, unless `object` is `null`.
    #[inline(always)]
    pub(crate) fn class_if_any(&self, object: Ref) -> Option<ClassId> {
        (!object.is_null() && self.memory.0.page(address(object, CLASS)).is_some()).then(|| self.class_of(object))
    }

    /// The kind of the components of `object`, which is `Void` unless it is an array.
    #[inline(always)]
    pub fn component_kind(&self, object: Ref) -> Kind {
        Kind::ALL[self.header(object, CLASS) as usize & 15]
    }

    /// The length of `array`.
    #[inline(always)]
    pub fn length(&self, array: Ref) -> usize {
        self.header(array, LENGTH) as usize
    }

    /// The length of `object`, if it is an array of `kind`.
    #[inline(always)]
    pub fn length_as(&self, object: Ref, kind: Kind) -> Option<usize> {
        let words = u64::from_le_bytes(self.memory.word(address(object, CLASS)));
        (words & 15 == kind as u64).then_some((words >> 32) as usize)
    }

    /// What an instance of `Class`, `ClassLoader`, `Module` or the like stands for in the machine, or 0. It is kept
    /// where an array keeps its length.
    #[inline]
    pub fn peer(&self, object: Ref) -> u32 {
        self.header(object, LENGTH)
    }

    /// Sets [`peer`](Self::peer).
    pub fn set_peer(&mut self, object: Ref, peer: u32) {
        self.set_header(object, LENGTH, peer);
    }

    /// The number of `object` in the order of allocation, from 1. No collection changes it.
    #[inline]
    pub fn identity(&self, object: Ref) -> u32 {
        self.header(object, IDENTITY)
    }

    /// The identity of the newest object.
    pub fn last_identity(&self) -> u32 {
        self.objects
    }

    /// The hash code that `Object.hashCode` gives.
    #[inline]
    pub fn identity_hash(&self, object: Ref) -> i32 {
        ((scramble(self.identity(object).into()) >> 33) as i32).max(1)
    }

    /// The thread that owns the monitor of `object`.
    #[inline]
    pub fn owner(&self, object: Ref) -> Option<ThreadId> {
        Some(ThreadId(self.header(object, OWNER))).filter(|owner| owner.0 != 0)
    }

    /// Sets the owner of the monitor of `object`.
    #[inline]
    pub fn set_owner(&mut self, object: Ref, owner: Option<ThreadId>) {
        self.set_header(object, OWNER, owner.map_or(0, |owner| owner.0));
    }

    /// The field or component of `kind` at `offset` in `object`.
    #[inline(always)]
    pub fn get(&self, object: Ref, offset: usize, kind: Kind) -> Value {
        let (memory, start) = (&self.memory, address(object, 0));
        match kind {
            Kind::Void => Value::None,
            Kind::Boolean | Kind::Byte => i8::from_le_bytes(memory.word_near(start, offset)).into(),
            Kind::Char => u16::from_le_bytes(memory.word_near(start, offset)).into(),
            Kind::Short => i16::from_le_bytes(memory.word_near(start, offset)).into(),
            Kind::Int => i32::from_le_bytes(memory.word_near(start, offset)).into(),
            Kind::Long => i64::from_le_bytes(memory.word_near(start, offset)).into(),
            Kind::Float => f32::from_le_bytes(memory.word_near(start, offset)).into(),
            Kind::Double => f64::from_le_bytes(memory.word_near(start, offset)).into(),
            Kind::Reference => Ref(u32::from_le_bytes(memory.word_near(start, offset))).into(),
        }
    }

    /// Stores `value`, which is of the computational type of `kind`, at `offset` in `object`. An `int` is narrowed.
    #[inline(always)]
    pub fn set(&mut self, object: Ref, offset: usize, kind: Kind, value: Value) {
        let (memory, at) = (&mut self.memory, address(object, offset));
        match (value, kind) {
            (Value::Int(value), Kind::Boolean) => memory.set_word(at, [value as u8 & 1]),
            (Value::Int(value), Kind::Byte) => memory.set_word(at, [value as u8]),
            (Value::Int(value), Kind::Char | Kind::Short) => memory.set_word(at, (value as u16).to_le_bytes()),
            (Value::Int(value), _) => memory.set_word(at, value.to_le_bytes()),
            (Value::Long(value), _) => memory.set_word(at, value.to_le_bytes()),
            (Value::Float(value), _) => memory.set_word(at, value.to_le_bytes()),
            (Value::Double(value), _) => memory.set_word(at, value.to_le_bytes()),
            (Value::Reference(value), _) => memory.set_word(at, value.0.to_le_bytes()),
            (Value::None | Value::Uninitialized(_) | Value::ReturnAddress(_), _) => {}
        }
    }

    /// The `T` at `offset` in `object`.
    #[inline(always)]
    pub fn field<T: JavaType>(&self, object: Ref, offset: usize) -> T {
        T::from_value(self.get(object, offset, T::KIND)).unwrap_or_default()
    }

    /// Stores a `T` at `offset` in `object`.
    #[inline(always)]
    pub fn set_field<T: JavaType>(&mut self, object: Ref, offset: usize, value: T) {
        self.set(object, offset, T::KIND, value.into_value());
    }

    /// Component `index` of `array`, which is an array of `T` that is long enough.
    #[inline(always)]
    pub fn component<T: JavaType>(&self, array: Ref, index: usize) -> T {
        self.field(array, HEADER + index * T::KIND.size())
    }

    /// Sets component `index` of `array`, which is an array of `T` that is long enough.
    #[inline(always)]
    pub fn set_component<T: JavaType>(&mut self, array: Ref, index: usize, value: T) {
        self.set_field(array, HEADER + index * T::KIND.size(), value);
    }

    /// All components of `array`, which is an array of `T`.
    pub fn components<T: JavaType>(&self, array: Ref) -> impl Iterator<Item = T> {
        (0..self.length(array)).map(move |index| self.component(array, index))
    }

    /// Reads primitive fields or components from `offset` on, as little-endian bytes.
    #[inline]
    pub fn read(&self, object: Ref, offset: usize, bytes: &mut [u8]) {
        self.memory.read(address(object, offset), bytes);
    }

    /// Writes primitive fields or components from `offset` on, as little-endian bytes.
    #[inline]
    pub fn write(&mut self, object: Ref, offset: usize, bytes: &[u8]) {
        self.memory.write(address(object, offset), bytes);
    }

    /// Copies `length` bytes between fields or components of the same types.
    pub fn copy(&mut self, from: (Ref, usize), to: (Ref, usize), length: usize) {
        self.memory.copy_within(address(from.0, from.1), address(to.0, to.1), length);
    }

    /// Makes sure that `bytes` can be allocated. If not, garbage is collected and the step is tried again.
    #[inline(always)]
    pub fn reserve(&self, bytes: usize) -> Attempt<()> {
        if bytes as i64 <= self.allowance { Ok(()) } else { Abrupt::Collect(bytes as u64).into() }
    }

    /// Allocates an object of `size` bytes with every field or component at its default value.
    #[inline(always)]
    fn allocate(&mut self, class: ClassId, kind: Kind, length: u32, size: usize) -> Ref {
        let object = Ref((self.end / ALIGNMENT) as u32);
        self.objects = self.objects.wrapping_add(1).max(1);
        let header = u128::from(class.0 << 4 | kind as u32) | u128::from(length) << 32 | u128::from(self.objects) << 64;
        self.memory.set_word(self.end, header.to_le_bytes());
        self.end += size;
        self.allowance -= size as i64;
        object
    }

    /// Copies the `size` bytes of `object` from `source` to the end of this heap.
    #[inline]
    pub(super) fn adopt(&mut self, source: &Heap, object: Ref, size: usize) -> Ref {
        let copy = Ref((self.end / ALIGNMENT) as u32);
        self.memory.copy_from(&source.memory, address(object, 0), self.end, size);
        self.end += size;
        copy
    }

    /// The object that starts at `address`, if the heap reaches so far.
    pub(super) fn object_at(&self, address: usize) -> Option<Ref> {
        (address < self.end).then_some(Ref((address / ALIGNMENT) as u32))
    }

    /// Where the oldest object starts.
    pub(super) const START: usize = ALIGNMENT;
}

impl Machine {
    /// Allocates an instance of `class`. Whoever allocates at the program's will calls [`Heap::reserve`] first.
    #[inline(always)]
    pub fn new_instance(&mut self, class: ClassId) -> Ref {
        let size = self.class(class).instance_size();
        self.heap.allocate(class, Kind::Void, 0, size)
    }

    /// Allocates an array of `length` components of type `component`.
    #[inline]
    pub fn new_array(&mut self, component: ClassId, length: usize) -> Ref {
        let (class, kind) = (self.array_class(component), component.kind());
        self.heap.allocate(class, kind, length as u32, array_size(kind, length))
    }

    /// The bytes that `object` takes.
    #[inline]
    pub fn size_of(&self, object: Ref) -> usize {
        self.method_area.size_of(&self.heap, object)
    }

    /// Every object in the heap, reachable or not.
    pub fn objects(&self) -> impl Iterator<Item = Ref> {
        let after = |object: &Ref| self.heap.object_at(address(*object, self.size_of(*object)));
        std::iter::successors(self.heap.object_at(Heap::START), after)
    }

    /// What the reference fields or components of `object` refer to, `null` included.
    pub fn references_in(&self, object: Ref) -> impl Iterator<Item = Ref> {
        let components = self.heap.length_as(object, Kind::Reference).unwrap_or(0);
        let fields = self.class(self.heap.class_of(object)).reference_offsets.iter().map(|&offset| offset as usize);
        fields.chain((0..components).map(|index| HEADER + 4 * index)).map(move |offset| self.heap.field(object, offset))
    }
}
