//! `Unsafe`, over a heap that stays typed.
//!
//! A place is an object and an offset, or `null` and an address. An access must lie within one object or block, and
//! must not mix references with other values. Otherwise the machine is stuck, where another would corrupt its memory.

use crate::jdk::natives::reflect::{allocate_instance, field_of};
use crate::jdk::natives::{Bits, Call, Natives, NonNull};
use crate::jdk::threads::thread_of;
use crate::model::intrinsics;
use crate::model::linking::initialize;
use crate::model::machine::*;

/// Offsets from here on stand for the static fields of the class whose `Class` object is the base.
const STATICS: i64 = 1 << 30;

type Place = (Ref, i64);

const KINDS: [(Kind, &str, &str); 9] = [
    (Kind::Boolean, "getBoolean getBooleanVolatile", "putBoolean putBooleanVolatile"),
    (Kind::Byte, "getByte getByteVolatile", "putByte putByteVolatile"),
    (Kind::Char, "getChar getCharVolatile", "putChar putCharVolatile"),
    (Kind::Short, "getShort getShortVolatile", "putShort putShortVolatile"),
    (Kind::Int, "getInt getIntVolatile", "putInt putIntVolatile"),
    (Kind::Long, "getLong getLongVolatile", "putLong putLongVolatile"),
    (Kind::Float, "getFloat getFloatVolatile", "putFloat putFloatVolatile"),
    (Kind::Double, "getDouble getDoubleVolatile", "putDouble putDoubleVolatile"),
    (Kind::Reference, "getReference getReferenceVolatile", "putReference putReferenceVolatile"),
];

const EXCHANGES: [(Kind, &str, &str); 3] = [
    (Kind::Int, "compareAndSetInt", "compareAndExchangeInt"),
    (Kind::Long, "compareAndSetLong", "compareAndExchangeLong"),
    (Kind::Reference, "compareAndSetReference", "compareAndExchangeReference"),
];

pub(super) fn register(n: &mut Natives) {
    let mut class = n.class("jdk/internal/misc/Unsafe");
    for (kind, getters, setters) in KINDS {
        class = class
            .add(getters, move |c: &mut Call, _: Ref, place: Place| get(c, place, kind))
            .add(setters, move |c: &mut Call, _: Ref, place: Place, value: Bits| put(c, place, kind, value.of(kind)));
    }
    for (kind, set, swap) in EXCHANGES {
        let attempt =
            move |c: &mut Call, place, [old, new]: [Bits; 2]| exchange(c, place, kind, old.of(kind), new.of(kind));
        class = class
            .add(set, move |c: &mut Call, _: Ref, place, old: Bits, new| {
                Ok(attempt(c, place, [old, new])? == old.of(kind))
            })
            .add(swap, move |c: &mut Call, _: Ref, place, old, new| attempt(c, place, [old, new]));
    }
    class
        .ignore("registerNatives fullFence loadFence storeFence")
        .constant("arrayBaseOffset0", HEADER as i32)
        .add("arrayIndexScale0", |c: &mut Call, _: Ref, array: ClassId| {
            Ok(c.class(array).component.map_or(0, |each| each.kind().size() as i32))
        })
        .add("objectFieldOffset0", |c: &mut Call, _: Ref, field| reflected_field(c, field, false).map(offset_of))
        .add("staticFieldOffset0", |c: &mut Call, _: Ref, field| reflected_field(c, field, true).map(offset_of))
        .add("objectFieldOffset1", offset_by_name)
        .add("staticFieldBase0", |c: &mut Call, _: Ref, field| Ok(reflected_field(c, field, true)?.class))
        .add("ensureClassInitialized0", |c: &mut Call, _: Ref, class: ClassId| initialize(c, class))
        .add("shouldBeInitialized0", |c: &mut Call, _: Ref, class: ClassId| Ok(c.status(class) != Status::Initialized))
        .add("allocateInstance", allocate_blank)
        .add("throwException", |_: &mut Call, _: Ref, NonNull(exception)| Attempt::<()>::from(Abrupt::Throw(exception)))
        .add("allocateMemory0", |c: &mut Call, _: Ref, size: i64| {
            Ok(c.platform.memory.allocate(size as u64).unwrap_or(0) as i64)
        })
        .add("reallocateMemory0", |c: &mut Call, _: Ref, address: i64, size: i64| {
            Ok(c.platform.memory.reallocate(address as u64, size as u64)?.unwrap_or(0) as i64)
        })
        .add("freeMemory0", |c: &mut Call, _: Ref, address: i64| {
            Ok(c.platform.memory.free(address as u64).map(drop)?)
        })
        .add("setMemory0", set_memory)
        .add("copyMemory0", |c: &mut Call, _: Ref, from, to, length| copy_memory(c, from, to, length, 1))
        .add("copySwapMemory0", |c: &mut Call, _: Ref, from, to, length, unit| copy_memory(c, from, to, length, unit))
        .constant("getLoadAverage0", -1)
        .add("park", park)
        .add("unpark", |c: &mut Call, _: Ref, thread: Ref| {
            thread_of(c, thread).into_iter().for_each(|id| intrinsics::unpark(c, id));
            Ok(())
        });
}

/// The offset by which `Unsafe` knows a field.
pub(in crate::jdk::natives) fn offset_of(field: Field) -> i64 {
    if field.flags.is_static() { STATICS + 8 * i64::from(field.index) } else { field.offset.into() }
}

/// The field that a `Field` stands for, which must be of the sort that is asked about.
fn reflected_field(c: &Call, NonNull(field): NonNull, is_static: bool) -> Attempt<Field> {
    let field = field_of(c, field);
    if field.flags.is_static() == is_static {
        Ok(field)
    } else {
        Exception::new(Fault::IllegalArgumentException).raise()
    }
}

/// An instance on which no constructor runs, unless it is for a method handle, which invokes one next.
fn allocate_blank(c: &mut Call, _: Ref, class: ClassId) -> Attempt<Ref> {
    if c.class(class).has_finalizer && !matches!(c.thread.frames.top(), Activation::Native(_)) {
        // Without a frame, the caller cannot be told.
        return Abrupt::Suspend.into();
    }
    let object = allocate_instance(c, class)?;
    let caller = || c.thread.frames.iter().nth(1).map(|frame| c.class(c.method(frame.method()).class).name());
    if c.class(class).has_finalizer && caller().is_none_or(|name| name != "java/lang/invoke/DirectMethodHandle") {
        c.abandon(object);
    }
    Ok(object)
}

fn offset_by_name(c: &mut Call, _: Ref, class: ClassId, NonNull(name): NonNull) -> Attempt<i64> {
    let field = c.class(class).fields_named(&c.mutf8(name)).next().map(|found| found.0);
    field.map_or_else(|| raise(Fault::InternalError, c.string(name)), |field| Ok(offset_of(field)))
}

/// The static field at `place`, if it is the place of one.
#[inline]
pub fn static_field(c: &Machine, (base, offset): Place) -> Option<Field> {
    let is_static = offset >= STATICS && c.heap.component_kind(base) == Kind::Void && c.is_a(base, "java/lang/Class");
    let field = is_static.then(|| c.class(c.mirrored(base)).fields.get((offset - STATICS) as usize / 8))?;
    field.copied().filter(|field| field.flags.is_static())
}

/// Checks an access of `length` bytes in the heap, and yields its offset.
#[inline]
fn check(c: &Call, (base, offset): Place, length: usize, is_reference: bool) -> Attempt<usize> {
    let (start, kind) = (offset as usize, c.heap.component_kind(base));
    let (class, end) = (c.class(c.heap.class_of(base)), start.saturating_add(length));
    let size = if kind == Kind::Void { class.instance_size() } else { HEADER + c.heap.length(base) * kind.size() };
    // A word that holds the last components of an array may be read whole, to change one of them.
    let is_inside =
        !base.is_null() && start >= HEADER && end <= if length == 4 { size.next_multiple_of(4) } else { size };
    let is_typed = match (kind, is_reference) {
        (Kind::Void, true) => class.reference_offsets.contains(&(start as u32)),
        (Kind::Void, false) => {
            class.reference_offsets.iter().all(|&field| end <= field as usize || field as usize + 4 <= start)
        }
        (kind, _) => (kind == Kind::Reference) == is_reference && (!is_reference || start % 4 == 0),
    };
    if is_inside && is_typed {
        return Ok(start);
    }
    let (object, fault) = (
        crate::jdk::report::describe_object(c, base),
        if is_inside { "mixes references with other values in" } else { "lies outside" },
    );
    stuck(format!("an Unsafe access of {length} bytes at offset {offset} {fault} the object {object}"))
}

fn read(c: &mut Call, place: Place, bytes: &mut [u8]) -> Attempt<()> {
    if place.0.is_null() {
        return Ok(c.memory().read(place.1 as u64, bytes)?);
    }
    let offset = check(c, place, bytes.len(), false)?;
    c.heap.report_access(place.0, offset, bytes.len(), false);
    c.heap.read(place.0, offset, bytes);
    Ok(())
}

fn write(c: &mut Call, place: Place, bytes: &[u8]) -> Attempt<()> {
    if place.0.is_null() {
        return Ok(c.memory().write(place.1 as u64, bytes)?);
    }
    let offset = check(c, place, bytes.len(), false)?;
    c.heap.write(place.0, offset, bytes);
    Ok(())
}

/// Whether a `kind` at `place` is one word of the heap.
fn is_aligned((base, offset): Place, kind: Kind) -> bool {
    !base.is_null() && offset as usize & (kind.size() - 1) == 0
}

fn from_bits(bits: u64, kind: Kind) -> Value {
    if kind == Kind::Boolean { (bits as u8 != 0).into() } else { kind.value_of(bits) }
}

/// The bits of a value, with the sign of an `int` extended.
fn bits_of(value: Value) -> u64 {
    if let Value::Int(value) = value { value as u64 } else { value.bits() }
}

#[inline(always)]
fn get(c: &mut Call, place: Place, kind: Kind) -> Attempt<Value> {
    let mut bytes = [0; 8];
    match (static_field(c, place), kind) {
        (Some(field), Kind::Reference) if field.kind == kind => Ok(c.load_static(field)),
        (_, Kind::Reference) => {
            let offset = check(c, place, 4, true)?;
            c.heap.report_access(place.0, offset, 4, false);
            Ok(c.heap.get(place.0, offset, kind))
        }
        (Some(field), _) if field.kind != Kind::Reference => Ok(from_bits(bits_of(c.load_static(field)), kind)),
        _ if is_aligned(place, kind) => {
            let offset = check(c, place, kind.size(), false)?;
            c.heap.report_access(place.0, offset, kind.size(), false);
            Ok(from_bits(c.heap.objects.get(place.0.0, offset, kind.size()), kind))
        }
        _ => read(c, place, &mut bytes[..kind.size()]).map(|()| from_bits(u64::from_le_bytes(bytes), kind)),
    }
}

#[inline(always)]
fn put(c: &mut Call, place: Place, kind: Kind, value: Value) -> Attempt<()> {
    match (static_field(c, place), kind) {
        (Some(field), Kind::Reference) if field.kind == kind => c.set_static(field, value),
        (_, Kind::Reference) => {
            let offset = check(c, place, 4, true)?;
            c.heap.set(place.0, offset, kind, value);
        }
        (Some(field), _) if field.kind != Kind::Reference => c.set_static(field, from_bits(bits_of(value), field.kind)),
        _ => write(c, place, &bits_of(value).to_le_bytes()[..kind.size()])?,
    }
    Ok(())
}

/// Stores `new` if `expected` is there, and yields what was there.
fn exchange(c: &mut Call, place: Place, kind: Kind, expected: Value, new: Value) -> Attempt<Value> {
    let found = get(c, place, kind)?;
    if found == expected { put(c, place, kind, new).map(|()| found) } else { Ok(found) }
}

/// The most bytes that are moved at once.
const CHUNK: i64 = 1 << 16;

fn set_memory(c: &mut Call, _: Ref, (base, offset): Place, length: i64, value: i8) -> Attempt<()> {
    if base.is_null() {
        return Ok(c.memory().fill(offset as u64, length as u64, value as u8)?);
    }
    let chunk = vec![value as u8; length.min(CHUNK) as usize];
    (0..length)
        .step_by(CHUNK as usize)
        .try_for_each(|done| write(c, (base, offset + done), &chunk[..(length - done).min(CHUNK) as usize]))
}

/// Copies as if through a temporary, reversing the bytes of each `unit`.
fn copy_memory(c: &mut Call, from: Place, to: Place, length: i64, unit: i64) -> Attempt<()> {
    let chunks = (length + CHUNK - 1) / CHUNK;
    for i in 0..chunks {
        let done = CHUNK * if to.1 > from.1 { chunks - 1 - i } else { i };
        let mut bytes = vec![0; (length - done).min(CHUNK) as usize];
        read(c, (from.0, from.1 + done), &mut bytes)?;
        if unit > 1 {
            bytes.chunks_mut(unit as usize).for_each(<[u8]>::reverse);
        }
        write(c, (to.0, to.1 + done), &bytes)?;
    }
    Ok(())
}

/// `time` is milliseconds since 1970 if it is absolute. Otherwise it is nanoseconds from now, and 0 is for ever.
fn park(c: &mut Call, _: Ref, is_absolute: bool, time: i64) -> Attempt<()> {
    let nanos = match time {
        _ if c.stage() > 0 => None,
        _ if is_absolute => Some((time.max(0) as u64).saturating_mul(1_000_000).saturating_sub(c.wall_clock())),
        0 => None,
        _ => Some(time.max(0) as u64),
    };
    let deadline = nanos.map(|nanos| c.now().saturating_add(nanos));
    intrinsics::park(c, deadline)
}
