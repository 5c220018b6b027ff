//! Class instances and arrays: creating them, and reading and writing their variables.
//!
//! JVMS §2.5.3, JVMS §2.7

use super::storage::{Cache, Objects};
use super::*;

/// The memory from which all class instances and arrays are allocated.
///
/// JVMS §2.5.3
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Heap {
    /// The objects, as bytes.
    pub objects: Objects,
    /// How many more bytes may be allocated before the next collection.
    pub allowance: i64,
    /// How many bytes will be in use by then.
    pub threshold: i64,
    /// Reference objects that a collection has cleared, and that the class library has yet to take (JLS §12.6.1).
    pub cleared: im::Vector<Ref>,
    /// The objects whose finalizers are to run once they cannot be reached, by their identities (JLS §12.6.1).
    pub unfinalized: im::OrdMap<u32, Ref>,
    /// Those that a collection could not reach, and that the class library has yet to take.
    pub finalizable: im::Vector<Ref>,
    pub(crate) report: Cache<Option<Report>>,
}

/// A variable, or an entry of an operand stack.
///
/// JLS §17.4.1
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Location {
    /// A local variable of the current frame.
    Local(u16),
    /// An entry of the current frame's operand stack, counted from the bottom.
    Operand(u16),
    /// A static field.
    Static(Field),
    /// A field of an object.
    Field(Ref, Field),
    /// A component of an array.
    Component(Ref, u32),
}

/// The longest array that this machine makes.
const MAX_ARRAY_LENGTH: u32 = i32::MAX as u32 - 2;

impl Heap {
    /// A heap with no object, which may grow to `heap_size` bytes.
    pub fn new(heap_size: u64) -> Heap {
        let (allowance, (objects, cleared, unfinalized, finalizable)) = (allowance(0, heap_size), Default::default());
        Heap { objects, allowance, threshold: allowance, cleared, unfinalized, finalizable, report: Cache(None) }
    }

    /// How many bytes are in use, garbage included.
    pub fn used(&self) -> u64 {
        self.objects.end as u64
    }

    /// The bytes in use as a program sees them: a collection that it cannot observe frees none.
    pub fn charged(&self) -> u64 {
        (self.threshold - self.allowance) as u64
    }

    /// Lets `allowance` more bytes be allocated before the next collection.
    pub(super) fn allow(&mut self, allowance: i64) {
        (self.allowance, self.threshold) = (allowance, self.used() as i64 + allowance);
    }

    /// Whether `bytes` can be allocated before the next collection.
    pub fn has_room(&self, bytes: usize) -> bool {
        bytes as i64 <= self.allowance
    }

    /// Makes sure that `bytes` can be allocated. If not, garbage is collected and the step is tried again.
    pub fn reserve(&self, bytes: usize) -> Attempt<()> {
        if self.has_room(bytes) { Ok(()) } else { Abrupt::Collect(bytes as u64).into() }
    }
}

impl Machine {
    /// Allocates an instance of `class`, with every field at its default value. Whoever allocates at the program's
    /// will calls [`Heap::reserve`] first.
    ///
    /// JVMS §2.7, JLS §12.5
    pub fn new_instance(&mut self, class: ClassId) -> Ref {
        let object = self.heap.allocate(class, Kind::Void, 0, self.class(class).instance_size());
        if self.class(class).has_finalizer {
            self.heap.unfinalized.insert(self.heap.identity(object), object);
        }
        object
    }

    /// Allocates an array of `length` components of type `component`, each at its default value.
    ///
    /// JVMS §2.7, JLS §15.10.2
    #[inline]
    pub fn new_array(&mut self, component: ClassId, length: usize) -> Ref {
        let (class, kind) = (self.array_class(component), component.kind());
        self.heap.allocate(class, kind, length as u32, array_size(kind, length))
    }

    /// Allocates an array of `component` with the first of `counts` as its length, and arrays in it for the others.
    /// Nothing is allocated unless all of them fit.
    ///
    /// JVMS §6.5.multianewarray, JLS §15.10.2
    pub fn new_arrays(&mut self, component: ClassId, counts: &[u32]) -> Attempt<Ref> {
        if counts.iter().take_while(|&&count| count > 0).any(|&count| count > MAX_ARRAY_LENGTH) {
            return self.raise(Fault::OutOfMemoryError, Reason::ArrayTooLong);
        }
        self.heap.reserve(self.size_of_arrays(component, counts).min(isize::MAX as usize))?;
        Ok(self.fill_arrays(component, counts))
    }

    fn size_of_arrays(&self, component: ClassId, counts: &[u32]) -> usize {
        let inner = self.next_level(component, counts).map_or(0, |inner| self.size_of_arrays(inner, &counts[1..]));
        inner.saturating_mul(counts[0] as usize).saturating_add(array_size(component.kind(), counts[0] as usize))
    }

    fn fill_arrays(&mut self, component: ClassId, counts: &[u32]) -> Ref {
        let array = self.new_array(component, counts[0] as usize);
        if let Some(inner) = self.next_level(component, counts) {
            for index in 0..counts[0] {
                let subarray = self.fill_arrays(inner, &counts[1..]);
                self.write(Location::Component(array, index), subarray.into());
            }
        }
        array
    }

    /// The component type of the arrays within an array of `component`, if there is a count for them.
    fn next_level(&self, component: ClassId, counts: &[u32]) -> Option<ClassId> {
        if counts.len() > 1 { self.class(component).component } else { None }
    }

    /// The value at `location`, which must exist.
    #[inline]
    pub fn read(&self, location: Location) -> Value {
        match location {
            Location::Local(_) | Location::Operand(_) => self.thread.frames.top().get(location),
            Location::Static(field) => self.method_area.global(Global(field.offset)),
            Location::Field(object, field) => self.heap.get(object, field.offset as usize, field.kind),
            Location::Component(array, index) => {
                let kind = self.heap.component_kind(array);
                self.heap.get(array, component_offset(kind, index as usize), kind)
            }
        }
    }

    /// Puts `value` at `location`, which must exist and be able to hold it.
    #[inline]
    pub fn write(&mut self, location: Location, value: Value) {
        match location {
            Location::Local(_) | Location::Operand(_) => self.thread.frames.top_mut().set(location, value),
            Location::Static(field) => self.method_area.set_global(Global(field.offset), value),
            Location::Field(object, field) => self.heap.store(object, field.offset as usize, field.kind, value),
            Location::Component(array, index) => {
                let kind = self.heap.component_kind(array);
                self.heap.store(array, component_offset(kind, index as usize), kind, value);
            }
        }
        self.report(Effect::Write(location, value));
    }
}

impl Activation {
    /// The value in one of its local variables, or in the place of an operand.
    pub fn get(&self, location: Location) -> Value {
        match location {
            Location::Local(index) => self.locals().get(usize::from(index)),
            Location::Operand(index) => self.operands().get(usize::from(index)),
            _ => None,
        }
        .copied()
        .unwrap_or_default()
    }

    /// Puts `value` in one of its local variables, or in the place of an operand.
    pub(crate) fn set(&mut self, location: Location, value: Value) {
        _ = match (self, location) {
            (Activation::Method(frame), Location::Local(index)) => set_local(&mut frame.locals, index.into(), value),
            (Activation::Native(frame), Location::Local(index)) => set_local(&mut frame.arguments, index.into(), value),
            (frame, Location::Operand(index)) => set_local(frame.operands_mut(), index.into(), value),
            _ => false,
        };
    }
}
