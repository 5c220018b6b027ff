//! Redefining and retransforming classes, whose method bodies alone may change.

use super::class::attribute;
use crate::jdk::agents::{Subject, Transformed, original, set_original, transform};
use crate::jdk::natives::Call;
use crate::model::classfile::{ClassFile, MethodInfo};
use crate::model::linking::{link, new_version, parse, redefine};
use crate::model::machine::*;

pub(super) fn is_modifiable(c: &Call, class: ClassId) -> bool {
    c.class(class).file.is_some() && !c.class(class).hidden
}

pub(super) fn retransform(c: &mut Call, classes: Ref) -> Attempt<()> {
    let mirrors: Vec<Ref> = c.heap.components(classes).collect();
    replace_all(c, &mirrors, None)
}

pub(super) fn redefine_all(c: &mut Call, definitions: Ref) -> Attempt<()> {
    let parts = |definition| (c.get::<Ref>(definition, "mClass"), c.get::<Ref>(definition, "mClassFile"));
    let (mirrors, files): (Vec<Ref>, Vec<Ref>) = c.heap.components(definitions).map(parts).unzip();
    replace_all(c, &mirrors, Some(&files))
}

/// Makes a new version of each class, from its one of the `files` or else from its original. All are linked before any
/// takes effect. The frame keeps the numbers of the versions, and then the class files for later retransformations.
fn replace_all(c: &mut Call, mirrors: &[Ref], files: Option<&[Ref]>) -> Attempt<()> {
    let classes: Vec<ClassId> = mirrors.iter().map(|&mirror| c.mirrored(mirror)).collect();
    if c.kept(0).is_null() {
        if mirrors.contains(&Ref::NULL) {
            return Exception::new(Fault::NullPointerException).raise();
        }
        if !classes.iter().all(|&class| is_modifiable(c, class)) {
            return Exception::new("java/lang/instrument/UnmodifiableClassException").raise();
        }
        for component in [ClassId::of(Kind::Int), ClassId::OBJECT] {
            let array = c.new_array(component, classes.len());
            c.keep(array);
        }
    }
    let version = |c: &Call, index| ClassId(c.heap.component::<i32>(c.kept(0), index) as u32);
    for (index, &class) in classes.iter().enumerate() {
        if version(c, index) == ClassId::default() {
            let (new, original) = make_version(c, class, files.map(|files| files[index]))?;
            let (versions, originals) = (c.kept(0), c.kept(1));
            c.heap.set_component(versions, index, new.0 as i32);
            c.heap.set_component(originals, index, original);
        }
        link(c, version(c, index))?;
    }
    for (index, (&class, &mirror)) in classes.iter().zip(mirrors).enumerate() {
        let (old, new, original) = (c.class(class).clone(), version(c, index), c.heap.component(c.kept(1), index));
        redefine(c, class, new);
        set_original(c, old.loader, &old.name, original);
        // Reflection then forgets what it has read of the class.
        let count: i32 = c.get(mirror, "classRedefinedCount");
        c.set(mirror, "classRedefinedCount", count + 1);
    }
    Ok(())
}

fn make_version(c: &mut Call, class: ClassId, file: Option<Ref>) -> Attempt<(ClassId, Ref)> {
    let (old, mirror) = (c.class(class).clone(), c.mirror(class));
    let domain = Some(c.get(mirror, "protectionDomain")).filter(|it: &Ref| !it.is_null());
    let domain = domain.unwrap_or_else(|| attribute(c, class, "protectionDomain"));
    let subject =
        Subject { loader: old.loader, name: Some(&old.name), redefined: Some((class, file.is_none())), domain };
    let given = file.map_or_else(|| original(c, class), |file| c.bytes(file));
    let Transformed { bytes, original } = transform(c, &subject, 2, given)?;
    let new = parse(c, old.loader, None, bytes)?;
    if new.name() != old.name() {
        return raise(Fault::NoClassDefFoundError, "class names don't match");
    }
    if let Some(change) = forbidden_change(c.file(class), &new) {
        return raise(
            "java/lang/UnsupportedOperationException",
            format!("class redefinition failed: attempted to {change}"),
        );
    }
    let new = parse(c, old.loader, None, in_order_of(c.file(class), &new))?;
    Ok((new_version(c, class, &new), original))
}

/// The method of `new` that has the name and descriptor of `method` in `old`.
fn counterpart<'a>(old: &ClassFile, method: &MethodInfo, new: &'a ClassFile) -> Option<&'a MethodInfo> {
    new.method(old.utf8(method.name_index), old.utf8(method.descriptor_index))
}

/// What differs between two class files besides their code, in HotSpot's words.
fn forbidden_change(old: &ClassFile, new: &ClassFile) -> Option<&'static str> {
    let names =
        |file: &ClassFile, all: &[u16]| all.iter().map(|&it| file.class_name(it).to_owned()).collect::<Vec<_>>();
    let supertypes = |file: &ClassFile| names(file, &[&[file.super_class], &file.interfaces[..]].concat());
    let member = |file: &ClassFile, name, descriptor| [name, descriptor].map(|index| file.utf8(index).to_owned());
    let fields = |file: &ClassFile| -> Vec<_> {
        file.fields.iter().map(|it| (it.access_flags, member(file, it.name_index, it.descriptor_index))).collect()
    };
    let relations = |file: &ClassFile| {
        let lists =
            [Vec::from_iter(file.nest_host()), file.nest_members(), file.permitted_subclasses().unwrap_or_default()];
        let components = file.record_components().into_iter().flatten();
        let components: Vec<_> = components.map(|it| member(file, it.name_index, it.descriptor_index)).collect();
        (lists.map(|list| std::collections::BTreeSet::from_iter(names(file, &list))), components)
    };
    let has_other_flags =
        |it: &MethodInfo| counterpart(old, it, new).is_some_and(|now| now.access_flags != it.access_flags);
    let changes = [
        (supertypes(old) != supertypes(new), "change superclass or interfaces"),
        (old.access_flags != new.access_flags, "change the class modifiers"),
        (
            relations(old) != relations(new),
            "change the class NestHost, NestMembers, Record, or PermittedSubclasses attribute",
        ),
        (fields(old) != fields(new), "change the schema (add/remove fields)"),
        (new.methods.iter().any(|it| counterpart(new, it, old).is_none()), "add a method"),
        (new.methods.len() < old.methods.len(), "delete a method"),
        (old.methods.iter().any(has_other_flags), "change method modifiers"),
    ];
    changes.into_iter().find(|change| change.0).map(|change| change.1)
}

/// The bytes of `new`, with its methods in the order that they have in `old`.
fn in_order_of(old: &ClassFile, new: &ClassFile) -> Vec<u8> {
    // Flags, name, descriptor and a count come before the attributes of a method.
    let place = |method: &MethodInfo| method.attributes.span().range().start - 8..method.attributes.span().range().end;
    let (Some(first), Some(last)) = (new.methods.first(), new.methods.last()) else { return new.bytes().to_vec() };
    let methods = old.methods.iter().filter_map(|method| counterpart(old, method, new)).map(place);
    let parts = std::iter::once(0..place(first).start).chain(methods).chain(Some(place(last).end..new.bytes().len()));
    parts.flat_map(|part| &new.bytes()[part]).copied().collect()
}
