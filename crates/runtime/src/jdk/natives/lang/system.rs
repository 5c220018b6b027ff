//! `System`, `Runtime` and `Shutdown`.

use crate::jdk::natives::{Call, Natives, NonNull};
use crate::jdk::script;
use crate::model::machine::{Fault::*, *};

pub(super) fn register(n: &mut Natives) {
    n.class("java/lang/System")
        .ignore("registerNatives")
        .add("arraycopy", arraycopy)
        .add("identityHashCode", |c: &mut Call, object: Ref| {
            Ok(if object.is_null() { 0 } else { c.identity_hash(object) })
        })
        .add("nanoTime", |c: &mut Call| Ok(script::nano_time(c).cast_signed()))
        .add("currentTimeMillis", |c: &mut Call| Ok((script::time_of_day(c) / 1_000_000).cast_signed()))
        .add("mapLibraryName", |_: &mut Call, name: String| Ok(format!("lib{name}.so")))
        .add("setIn0", |c: &mut Call, stream: Ref| set_stream(c, "in", stream))
        .add("setOut0", |c: &mut Call, stream: Ref| set_stream(c, "out", stream))
        .add("setErr0", |c: &mut Call, stream: Ref| set_stream(c, "err", stream));
    n.class("java/lang/Runtime")
        .add("availableProcessors", |c: &mut Call| Ok(c.processors().cast_signed()))
        .add("maxMemory totalMemory", |c: &mut Call| Ok(c.choices.heap_size.cast_signed()))
        .add("freeMemory", |c: &mut Call| Ok(c.choices.heap_size.saturating_sub(c.heap.charged()).cast_signed()))
        .add("gc", |c: &mut Call| {
            c.collect_garbage(Clearing::Weak);
            c.end_turn();
            Ok(())
        });
    n.class("java/lang/Shutdown")
        .ignore("beforeHalt")
        .add("halt0", |_: &mut Call, status: i32| Attempt::<()>::from(Abrupt::End(Ending::Exit(status))));
}

fn set_stream(c: &mut Call, name: &str, stream: Ref) -> Attempt<()> {
    c.field_named(c.current_class(), name).into_iter().for_each(|field| c.set_static(field, stream.into()));
    Ok(())
}

fn arraycopy(
    c: &mut Call,
    (NonNull(source), from): (NonNull, i32),
    (NonNull(target), to): (NonNull, i32),
    count: i32,
) -> Attempt<()> {
    let kind = c.heap.component_kind(source);
    if kind == Kind::Void || kind != c.heap.component_kind(target) {
        return raise(ArrayStoreException, format!("arraycopy: {}", mismatch(c, source, target)));
    }
    let fits = |array, start: i32| start >= 0 && start as usize + count as usize <= c.heap.length(array);
    if count < 0 || !fits(source, from) || !fits(target, to) {
        return raise(
            ArrayIndexOutOfBoundsException,
            format!("arraycopy: {}", overrun(c, (source, from), (target, to), count)),
        );
    }
    let (from, to, count) = (from as usize, to as usize, count as usize);
    let fitting = if kind == Kind::Reference { storable(c, source, from..from + count, target) } else { count };
    c.heap.copy((source, HEADER + from * kind.size()), (target, HEADER + to * kind.size()), fitting * kind.size());
    if fitting < count {
        raise(ArrayStoreException, format!("arraycopy: {}", bad_element(c, source, target)))
    } else {
        Ok(())
    }
}

fn component(c: &Call, array: Ref) -> ClassId {
    c.class(c.heap.class_of(array)).component.unwrap_or(ClassId::OBJECT)
}

/// How many of these components of `source` can be stored in `target` before one cannot.
fn storable(c: &mut Call, source: Ref, range: std::ops::Range<usize>, target: Ref) -> usize {
    let (class, wanted) = (c.heap.class_of(target), component(c, target));
    if c.is_instance(source, class) {
        return range.len();
    }
    let fits = |&index: &usize| {
        let value: Ref = c.heap.component(source, index);
        value.is_null() || c.is_instance(value, wanted)
    };
    range.take_while(fits).count()
}

fn array_name(c: &Call, array: Ref) -> &'static str {
    Some(c.heap.component_kind(array)).filter(|&kind| kind != Kind::Reference).map_or("object array", Kind::name)
}

#[cold]
fn mismatch(c: &Call, source: Ref, target: Ref) -> String {
    match [("source", source), ("destination", target)]
        .into_iter()
        .find(|side| c.heap.component_kind(side.1) == Kind::Void)
    {
        Some((side, object)) => format!("{side} type {} is not an array", c.class(c.heap.class_of(object)).java_name()),
        None => format!("type mismatch: can not copy {}[] into {}[]", array_name(c, source), array_name(c, target)),
    }
}

#[cold]
fn overrun(c: &Call, source: (Ref, i32), target: (Ref, i32), count: i32) -> String {
    let outside = |what: &str, index: i64, array| {
        format!("{what} index {index} out of bounds for {}[{}]", array_name(c, array), c.heap.length(array))
    };
    let end = |(_, start): (Ref, i32)| i64::from(start) + i64::from(count);
    match () {
        () if source.1 < 0 => outside("source", source.1.into(), source.0),
        () if target.1 < 0 => outside("destination", target.1.into(), target.0),
        () if count < 0 => format!("length {count} is negative"),
        () if end(source) > c.heap.length(source.0) as i64 => outside("last source", end(source), source.0),
        () => outside("last destination", end(target), target.0),
    }
}

#[cold]
fn bad_element(c: &Call, source: Ref, target: Ref) -> String {
    let (from, to) = (component(c, source), component(c, target));
    let (source, target) = (c.class(from).java_name(), c.class(to).java_name());
    if c.is_subtype(to, from) {
        let cast = format!("can not cast one of the elements of {source}[] to the type of the destination array");
        return format!("element type mismatch: {cast}, {target}");
    }
    format!("type mismatch: can not copy {source}[] into {target}[]")
}
