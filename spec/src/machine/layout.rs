//! How objects lie in the heap. The JVMS prescribes none of this, and no rule depends on it. Native methods do, since
//! the class library reaches variables by their offsets.
//!
//! An object has a header with its class, length, identity and the owner of its monitor. Its fields or components
//! follow, packed by type.
//!
//! JVMS §2.7

pub use super::storage::HEADER;

use super::storage::{Header, Objects, PAGE, Pages, aligned, scramble};
use super::{ClassId, Heap, JavaType, Kind, Machine, MethodArea, Ref, ThreadId, Value};

/// The offset of component `index` in an array of `kind`.
#[inline]
pub fn component_offset(kind: Kind, index: usize) -> usize {
    HEADER + kind.size() * index
}

/// The bytes that an array takes.
#[inline]
pub fn array_size(kind: Kind, length: usize) -> usize {
    aligned(component_offset(kind, length))
}

impl Heap {
    /// Adds an object of `size` bytes. `kind` is that of its components, or `Void`.
    #[inline]
    pub fn allocate(&mut self, class: ClassId, kind: Kind, length: u32, size: usize) -> Ref {
        self.allowance -= size as i64;
        Ref(self.objects.allocate(class.0 << 4 | kind as u32, length, size))
    }

    /// The class of `object`.
    #[inline]
    pub fn class_of(&self, object: Ref) -> ClassId {
        ClassId(self.objects.header(object.0, Header::Class) >> 4)
    }

    /// The kind of the components of `object`, which is `Void` unless it is an array.
    #[inline]
    pub fn component_kind(&self, object: Ref) -> Kind {
        Kind::ALL.get(self.objects.header(object.0, Header::Class) as usize & 15).copied().unwrap_or_default()
    }

    /// The length of `array`.
    #[inline]
    pub fn length(&self, array: Ref) -> usize {
        self.objects.header(array.0, Header::Length) as usize
    }

    /// The length of `object`, if it is an array of `kind`.
    pub fn length_as(&self, object: Ref, kind: Kind) -> Option<usize> {
        (self.component_kind(object) == kind).then(|| self.length(object))
    }

    /// The number of the class, loader, module or method that an object of the class library stands for, or 0. It is
    /// kept where an array keeps its length.
    #[inline]
    pub fn peer(&self, object: Ref) -> u32 {
        self.objects.header(object.0, Header::Length)
    }

    /// Sets [`peer`](Self::peer).
    pub fn set_peer(&mut self, object: Ref, peer: u32) {
        self.objects.set_header(object.0, Header::Length, peer);
    }

    /// The number of `object` in the order of allocation, from 1. No collection changes it.
    pub fn identity(&self, object: Ref) -> u32 {
        self.objects.header(object.0, Header::Identity)
    }

    /// The identity of the newest object.
    pub fn last_identity(&self) -> u32 {
        self.objects.newest
    }

    /// The hash code that `Object.hashCode` gives.
    pub fn identity_hash(&self, object: Ref) -> i32 {
        ((scramble(self.identity(object).into()) >> 33) as i32).max(1)
    }

    /// The thread that owns the monitor of `object`.
    pub fn owner(&self, object: Ref) -> Option<ThreadId> {
        Some(ThreadId(self.objects.header(object.0, Header::Owner))).filter(|owner| owner.0 != 0)
    }

    /// Sets the owner of the monitor of `object`.
    pub fn set_owner(&mut self, object: Ref, owner: Option<ThreadId>) {
        self.objects.set_header(object.0, Header::Owner, owner.map_or(0, |owner| owner.0));
    }

    /// The field or component of `kind` at `offset` in `object`.
    #[inline]
    pub fn get(&self, object: Ref, offset: usize, kind: Kind) -> Value {
        kind.value_of(self.objects.get(object.0, offset, kind.size()))
    }

    #[inline]
    pub(super) fn store(&mut self, object: Ref, offset: usize, kind: Kind, value: Value) {
        self.objects.set(object.0, offset, kind.size(), value.bits());
    }

    /// Stores as many bits of `value` as a `kind` has, at `offset` in `object`.
    #[inline]
    pub fn set(&mut self, object: Ref, offset: usize, kind: Kind, value: Value) {
        self.store(object, offset, kind, value.narrowed(kind));
        self.report_access(object, offset, kind.size(), true);
    }

    /// The `T` at `offset` in `object`.
    pub fn field<T: JavaType>(&self, object: Ref, offset: usize) -> T {
        T::from_value(self.get(object, offset, T::KIND)).unwrap_or_default()
    }

    /// Stores a `T` at `offset` in `object`.
    pub fn set_field<T: JavaType>(&mut self, object: Ref, offset: usize, value: T) {
        self.set(object, offset, T::KIND, value.into_value());
    }

    /// Component `index` of `array`, which is an array of `T` that is long enough.
    pub fn component<T: JavaType>(&self, array: Ref, index: usize) -> T {
        self.field(array, component_offset(T::KIND, index))
    }

    /// Sets component `index` of `array`, which is an array of `T` that is long enough.
    pub fn set_component<T: JavaType>(&mut self, array: Ref, index: usize, value: T) {
        self.set_field(array, component_offset(T::KIND, index), value);
    }

    /// All components of `array`, which is an array of `T`.
    pub fn components<T: JavaType>(&self, array: Ref) -> impl Iterator<Item = T> {
        (0..self.length(array)).map(move |index| self.component(array, index))
    }

    /// Reads primitive fields or components from `offset` on, as little-endian bytes.
    pub fn read(&self, object: Ref, offset: usize, bytes: &mut [u8]) {
        self.objects.memory.read(Objects::address(object.0, offset), bytes);
    }

    /// Writes primitive fields or components from `offset` on, as little-endian bytes.
    pub fn write(&mut self, object: Ref, offset: usize, bytes: &[u8]) {
        self.objects.memory.write(Objects::address(object.0, offset), bytes);
        self.report_access(object, offset, bytes.len(), true);
    }

    /// Copies `length` bytes between fields or components of the same types.
    pub fn copy(&mut self, from: (Ref, usize), to: (Ref, usize), length: usize) {
        self.objects.memory.copy_within(Objects::address(from.0.0, from.1), Objects::address(to.0.0, to.1), length);
        self.report_access(from.0, from.1, length, false);
        self.report_access(to.0, to.1, length, true);
    }

    /// Tells whoever observes this step that a native method has accessed `length` bytes of `object`.
    #[inline]
    pub fn report_access(&mut self, object: Ref, offset: usize, length: usize, is_write: bool) {
        if let Some(report) = &mut self.report.0 {
            report.spans.push((object, offset, length, is_write));
        }
    }

    /// The offsets of the fields or components of `object` that are references.
    #[inline]
    pub(super) fn reference_offsets<'a>(
        &self,
        area: &'a MethodArea,
        object: Ref,
    ) -> impl Iterator<Item = usize> + use<'a> {
        let components = self.length_as(object, Kind::Reference).unwrap_or(0);
        let fields = area.class(self.class_of(object)).reference_offsets.iter().map(|&offset| offset as usize);
        fields.chain((0..components).map(|index| component_offset(Kind::Reference, index)))
    }

    /// The pages that hold the objects.
    pub fn pages(&self) -> &Pages<u8, PAGE> {
        self.objects.memory.pages()
    }

    /// Where `object` starts in the [`pages`](Self::pages).
    pub fn address_of(&self, object: Ref) -> usize {
        Objects::address(object.0, 0)
    }

    /// The memory that it takes to keep this heap as well as `other`.
    pub fn bytes_apart_from(&self, other: &Heap) -> u64 {
        (self.pages().count_apart_from(other.pages()) * PAGE) as u64
    }
}

impl Machine {
    /// About the memory that it takes to keep this machine's objects and interned strings as well as those of `other`.
    pub fn bytes_apart_from(&self, other: &Machine) -> u64 {
        /// What an interned string takes in the table, and what adding one copies of a table that is shared.
        const ENTRY: usize = 250;
        const PATH: usize = 3000;
        let (ours, theirs) = (&self.method_area.weak_strings, &other.method_area.weak_strings);
        let added = ours.len().saturating_sub(theirs.len());
        let strings = match self.heap.threshold == other.heap.threshold {
            _ if ours.ptr_eq(theirs) => 0,
            true => (added * PATH).min(ours.len() * ENTRY),
            false => ours.len() * ENTRY,
        };
        self.heap.bytes_apart_from(&other.heap) + strings as u64
    }

    /// The bytes that `object` takes.
    #[inline]
    pub fn size_of(&self, object: Ref) -> usize {
        match self.heap.component_kind(object) {
            Kind::Void => self.class(self.heap.class_of(object)).instance_size(),
            kind => array_size(kind, self.heap.length(object)),
        }
    }

    /// The object that was allocated next after `object`, or the oldest after `null`.
    #[inline]
    pub(super) fn object_after(&self, object: Ref) -> Option<Ref> {
        let size = if object.is_null() { HEADER } else { self.size_of(object) };
        self.heap.objects.at(Objects::address(object.0, size)).map(Ref)
    }

    /// Every object in the heap, reachable or not, in the order of allocation.
    pub fn objects(&self) -> impl Iterator<Item = Ref> {
        std::iter::successors(self.object_after(Ref::NULL), |&object| self.object_after(object))
    }

    /// What the reference fields or components of `object` refer to, `null` included.
    pub fn references_in(&self, object: Ref) -> impl Iterator<Item = Ref> {
        self.heap.reference_offsets(&self.method_area, object).map(move |offset| self.heap.field(object, offset))
    }
}
