//! `ConstantPool`, through which the library's parser of annotations reads a class's constants.

use super::members::{new_executable, new_field};
use crate::jdk::natives::{Call, Natives, Parameter};
use crate::model::classfile::Constant;
use crate::model::linking::{load_type, lookup_field, lookup_method, resolve_class_entry};
use crate::model::machine::*;

pub(super) fn register(n: &mut Natives) {
    n.class("jdk/internal/reflect/ConstantPool")
        .add("getSize0", |c: &mut Call, _: Ref, class: ClassId| Ok(c.file(class).constant_pool.len() as i32))
        .add("getIntAt0 getLongAt0 getFloatAt0 getDoubleAt0 getUTF8At0 getStringAt0", value)
        .add("getTagAt0", |_: &mut Call, Entry(_, _, constant)| Ok(constant.tag().cast_signed()))
        .add("getClassAt0", |c: &mut Call, Entry(class, index, _)| class_at(c, class, index, true))
        .add("getClassAtIfLoaded0", |c: &mut Call, Entry(class, index, _)| class_at(c, class, index, false))
        .add("getFieldAt0 getMethodAt0", |c: &mut Call, entry| member(c, entry, true))
        .add("getFieldAtIfLoaded0 getMethodAtIfLoaded0", |c: &mut Call, entry| member(c, entry, false))
        .add("getClassRefIndexAt0", |_: &mut Call, entry| Ok(i32::from(parts(entry)?.0)))
        .add("getNameAndTypeRefIndexAt0", |_: &mut Call, entry: Entry| match entry.2 {
            Constant::InvokeDynamic(_, member) => Ok(i32::from(member)),
            _ => Ok(parts(entry)?.1.into()),
        })
        .add("getMemberRefInfoAt0", |c: &mut Call, entry: Entry| {
            let (file, (class, member)) = (c.file(entry.0).clone(), parts(entry)?);
            texts(c, &[file.class_name(class), file.name_and_type(member).0, file.name_and_type(member).1])
        })
        .add("getNameAndTypeRefInfoAt0", |c: &mut Call, Entry(class, _, constant)| {
            let file = c.file(class).clone();
            let Constant::NameAndType(name, descriptor) = constant else { return wrong_type() };
            texts(c, &[file.utf8(name), file.utf8(descriptor)])
        });
}

/// The receiver, class and index that these natives take, with the constant there.
#[derive(Clone, Copy)]
struct Entry(ClassId, u16, Constant);

impl Parameter for Entry {
    fn kinds() -> Vec<Option<Kind>> {
        <(Ref, ClassId, i32)>::kinds()
    }

    fn take(c: &Call, rest: &mut &[u64]) -> Attempt<Self> {
        let (_, class, index) = <(Ref, ClassId, i32)>::take(c, rest)?;
        if index <= 0 || index as usize >= c.file(class).constant_pool.len() {
            return raise(Fault::IllegalArgumentException, "Constant pool index out of bounds");
        }
        Ok(Entry(class, index as u16, c.file(class).constant(index as u16)))
    }
}

fn wrong_type<T>() -> Attempt<T> {
    raise(Fault::IllegalArgumentException, "Wrong type at constant pool index")
}

fn texts(c: &mut Call, texts: &[&bstr::BStr]) -> Attempt<Ref> {
    let strings: Vec<Ref> = texts.iter().map(|&text| c.new_text(Some(text))).collect();
    c.new_objects("java/lang/String", &strings)
}

/// A constant of the type that the native method returns.
fn value(c: &mut Call, Entry(class, _, constant): Entry) -> Attempt<Value> {
    let file = c.file(class).clone();
    Ok(match (constant, c.result_kind()) {
        (Constant::Integer(value), Kind::Int) => value.into(),
        (Constant::Long(value), Kind::Long) => value.into(),
        (Constant::Float(bits), Kind::Float) => f32::from_bits(bits).into(),
        (Constant::Double(bits), Kind::Double) => f64::from_bits(bits).into(),
        (Constant::Utf8(text), Kind::Reference) => c.new_text(Some(file.slice(text))).into(),
        (Constant::String(text), Kind::Reference) => c.interned(file.utf8(text)).into(),
        _ => return wrong_type(),
    })
}

/// The indices of a member's class and of its name and type.
fn parts(entry: Entry) -> Attempt<(u16, u16)> {
    match entry.2 {
        Constant::Fieldref(class, member)
        | Constant::Methodref(class, member)
        | Constant::InterfaceMethodref(class, member) => Ok((class, member)),
        _ => wrong_type(),
    }
}

fn class_at(c: &mut Call, class: ClassId, index: u16, loads: bool) -> Attempt<Option<ClassId>> {
    let Constant::Class(name) = c.file(class).constant(index) else { return wrong_type() };
    let is_loaded = c.loader(c.class(class).loader).classes.contains_key(&**c.file(class).utf8(name));
    let is_known = is_loaded || matches!(c.link_of(class, index), Link::Class(_));
    (loads || is_known).then(|| resolve_class_entry(c, class, index)).transpose()
}

fn member(c: &mut Call, entry: Entry, loads: bool) -> Attempt<Ref> {
    let (file, (class, member)) = (c.file(entry.0).clone(), parts(entry)?);
    let is_field = matches!(entry.2, Constant::Fieldref(..));
    if is_field != c.signature(c.thread.frames.top().method()).0.starts_with(b"getField") {
        return wrong_type();
    }
    let Some(class) = class_at(c, entry.0, class, loads)? else { return Ok(Ref::NULL) };
    let (name, descriptor) = file.name_and_type(member);
    match (lookup_field(c, class, name, descriptor), lookup_method(c, class, name, descriptor)) {
        (Some(field), _) => {
            let loader = c.class(field.class).loader;
            load_type(c, loader, descriptor).and_then(|field_type| new_field(c, field, field_type))
        }
        (_, Some(method)) => new_executable(c, method),
        _ => raise("java/lang/RuntimeException", "Unable to look up member in target class"),
    }
}
