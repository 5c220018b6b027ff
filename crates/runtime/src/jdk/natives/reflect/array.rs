//! `java.lang.reflect.Array`.

use super::invocation::{convert, widen};
use crate::jdk::natives::{Bits, Call, Natives, NonNull};
use crate::model::linking::new_box;
use crate::model::machine::{Fault::*, *};

pub(super) fn register(n: &mut Natives) {
    let mut class = n
        .class("java/lang/reflect/Array")
        .add("newArray", |c: &mut Call, component: ClassId, length: i32| new_array(c, component, &[length]))
        .add("multiNewArray", |c: &mut Call, component: ClassId, NonNull(counts)| {
            let counts: Vec<i32> = c.heap.components(counts).collect();
            new_array(c, component, &counts)
        })
        .add("getLength", |c: &mut Call, NonNull(array)| kind_of(c, array).map(|_| c.heap.length(array) as i32))
        .add("get", get)
        .add("set", set)
        .add("getBoolean getByte getChar getShort getInt getLong getFloat getDouble", get_primitive);
    let setters = ["setBoolean", "setChar", "setFloat", "setDouble", "setByte", "setShort", "setInt", "setLong"];
    for (name, &from) in setters.into_iter().zip(&Kind::ALL[1..]) {
        class = class.add(name, move |c: &mut Call, array: NonNull, index: i32, value: Bits| {
            let (offset, kind) = locate_primitive(c, array, index)?;
            c.heap.set(array.0, offset, kind, widen(value.of(from), from, kind).map_or_else(mismatch, Ok)?);
            Ok(())
        });
    }
}

fn new_array(c: &mut Call, mut component: ClassId, counts: &[i32]) -> Attempt<Ref> {
    let rank = c.class(component).name.iter().take_while(|&&byte| byte == b'[').count() + counts.len();
    if component.kind() == Kind::Void || counts.is_empty() || rank > 255 {
        return Exception::new(IllegalArgumentException).raise();
    }
    for _ in 1..counts.len() {
        component = c.array_class(component);
    }
    if let Some(&negative) = counts.iter().find(|&&count| count < 0) {
        return c.raise(NegativeArraySizeException, Reason::Operand(Check::NegativeSize(negative.into())));
    }
    c.new_arrays(component, &Vec::from_iter(counts.iter().map(|&count| count as u32)))
}

fn kind_of(c: &Call, array: Ref) -> Attempt<Kind> {
    match c.heap.component_kind(array) {
        Kind::Void => raise(IllegalArgumentException, "Argument is not an array"),
        kind => Ok(kind),
    }
}

/// The offset and kind of a component.
fn locate(c: &Call, NonNull(array): NonNull, index: i32) -> Attempt<(usize, Kind)> {
    let kind = kind_of(c, array)?;
    if index as usize >= c.heap.length(array) {
        return Exception::new(ArrayIndexOutOfBoundsException).raise();
    }
    Ok((HEADER + index as usize * kind.size(), kind))
}

fn mismatch<T>() -> Attempt<T> {
    raise(IllegalArgumentException, "argument type mismatch")
}

fn get(c: &mut Call, array: NonNull, index: i32) -> Attempt<Ref> {
    let (offset, kind) = locate(c, array, index)?;
    match c.heap.get(array.0, offset, kind) {
        Value::Reference(object) => Ok(object),
        value => new_box(c, kind, value),
    }
}

fn locate_primitive(c: &Call, array: NonNull, index: i32) -> Attempt<(usize, Kind)> {
    if c.heap.component_kind(array.0) == Kind::Reference {
        return raise(IllegalArgumentException, "Argument is not an array of primitive type");
    }
    locate(c, array, index)
}

fn get_primitive(c: &mut Call, array: NonNull, index: i32) -> Attempt<Value> {
    let (offset, kind) = locate_primitive(c, array, index)?;
    widen(c.heap.get(array.0, offset, kind), kind, c.result_kind()).map_or_else(mismatch, Ok)
}

fn set(c: &mut Call, array: NonNull, index: i32, object: Ref) -> Attempt<()> {
    let (offset, kind) = locate(c, array, index)?;
    let component = c.class(c.heap.class_of(array.0)).component.unwrap_or(ClassId::OBJECT);
    match convert(c, object, component) {
        Some(value) => c.heap.set(array.0, offset, kind, value),
        None if kind == Kind::Reference => return raise(IllegalArgumentException, "array element type mismatch"),
        None if object.is_null() => return Exception::new(IllegalArgumentException).raise(),
        None => return mismatch(),
    }
    Ok(())
}
