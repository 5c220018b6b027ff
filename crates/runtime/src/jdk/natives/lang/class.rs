//! `Class`: what a class is, and how it relates to others. Its members are in `reflect`.

use super::class_loader::find_bootstrap_class;
use crate::jdk::natives::{Call, Natives, NonNull};
use crate::model::classfile::{ClassFile, InnerClass, descriptor, mutf8, names};
use crate::model::linking::{initialize, load, nest_host, resolve_class_entry};
use crate::model::machine::*;
use crate::model::step::CAUGHT;
use triomphe::Arc;

pub(super) fn register(n: &mut Natives) {
    n.class("java/lang/Class")
        .ignore("registerNatives")
        .add("forName0", for_name)
        .add("getPrimitiveClass", |_: &mut Call, name: String| {
            Ok(Kind::ALL.into_iter().find(|kind| kind.name() == name).map(ClassId::of))
        })
        .add("initClassName", |c: &mut Call, this: ClassId| Ok(name(c, this)))
        .add("isInstance", |c: &mut Call, this: ClassId, object: Ref| {
            Ok(!object.is_null() && c.is_instance(object, this))
        })
        .add("isAssignableFrom", |c: &mut Call, this: ClassId, other: ClassId| Ok(c.is_subtype(other, this)))
        .add("isInterface", |c: &mut Call, this: ClassId| Ok(c.class(this).is_interface()))
        .add("isArray", |c: &mut Call, this: ClassId| Ok(c.class(this).component.is_some()))
        .add("isPrimitive", |_: &mut Call, this: ClassId| Ok(this.kind() != Kind::Reference))
        .add("isHidden", |c: &mut Call, this: ClassId| Ok(c.class(this).hidden && c.class(this).file.is_some()))
        .add("getModifiers", |c: &mut Call, this: ClassId| Ok(i32::from(c.modifiers(this))))
        .add("getClassAccessFlagsRaw0", |c: &mut Call, this: ClassId| Ok(i32::from(c.class(this).flags.0)))
        .add("getClassFileVersion0", class_file_version)
        .add("getSuperclass", |c: &mut Call, this: ClassId| {
            Ok(c.class(this).superclass.filter(|_| !c.class(this).is_interface()))
        })
        .add("getInterfaces0", |c: &mut Call, this: ClassId| Ok(c.class(this).interfaces.clone()))
        .add("getDeclaringClass0", declaring_class)
        .add("getSimpleBinaryName0", simple_binary_name)
        .add("getDeclaredClasses0", declared_classes)
        .add("getEnclosingMethod0", enclosing_method)
        .add("getNestHost0", |c: &mut Call, this: ClassId| nest_host(c, this))
        .add("getNestMembers0", nest_members)
        .add("getPermittedSubclasses0", permitted_subclasses)
        .add("getProtectionDomain0", |c: &mut Call, this: ClassId| Ok(attribute(c, this, "protectionDomain")))
        .add("getSigners", signers)
        .add("setSigners", |c: &mut Call, this: ClassId, signers: Ref| {
            if c.class(this).file.is_some() {
                set_attribute(c, this, "signers", signers);
            }
            Ok(())
        });
}

/// The name of `class` as an interned `String`, which its `Class` object keeps.
pub(super) fn name(c: &mut Call, class: ClassId) -> Ref {
    let mirror = c.mirror(class);
    if c.get::<Ref>(mirror, "name").is_null() {
        let own = c.class(class).clone();
        // The name of a hidden class is not kept after it is unloaded.
        let name = if own.hidden {
            let text = c.new_string(&own.java_name());
            c.intern_string(text)
        } else {
            c.interned(&own.name.iter().map(|&byte| if byte == b'/' { b'.' } else { byte }).collect::<Vec<u8>>())
        };
        c.set(mirror, "name", name);
    }
    c.get(mirror, "name")
}

/// Sets a field of a `Class` object. Older JDKs leave some of them to the machine.
pub(super) fn set_attribute(c: &mut Call, class: ClassId, name: &str, value: Ref) {
    let mirror = c.mirror(class);
    if c.field_named(c.heap.class_of(mirror), name).is_some() {
        c.set(mirror, name, value);
    } else if attribute(c, class, name) != value {
        let holder = c.holder_of(class);
        c.attach(class, name, holder, value);
    }
}

pub(super) fn attribute(c: &Call, class: ClassId, name: &str) -> Ref {
    c.attached(c.element_type(class), name)
}

fn signers(c: &mut Call, this: ClassId) -> Attempt<Ref> {
    let signers = attribute(c, this, "signers");
    if signers.is_null() { Ok(signers) } else { crate::model::intrinsics::clone(c, signers) }
}

/// Unlike resolution, this lets a loader's `ClassNotFoundException` through.
fn for_name(c: &mut Call, NonNull(text): NonNull, initializes: bool, loader: Ref) -> Attempt<ClassId> {
    let (name, loader) = (c.internal_name(text), c.loader_of(loader));
    let is_array = name.starts_with(b"[");
    if c.string(text).contains('/')
        || !(if is_array { descriptor::is_field(&name) } else { names::is_class_name(&name) })
    {
        let shown = if c.string(text).contains('/') { c.string(text) } else { mutf8::to_string(&name) };
        return raise(Fault::ClassNotFoundException, shown);
    }
    let element = if is_array { descriptor::class_name(name[..].into()).map(|name| &**name) } else { Some(&name[..]) };
    if let Some(element) = element.filter(|&element| !c.loader(loader).classes.contains_key(element)) {
        if loader != LoaderId::BOOT {
            return Abrupt::Perform(Task::Load { loader, name: element.into(), reflective: true }).into();
        }
        if find_bootstrap_class(c, element)?.is_none() {
            return raise(Fault::ClassNotFoundException, mutf8::to_string(&name));
        }
    }
    let class = load(c, loader, &name)?;
    if initializes { initialize(c, class).map(|()| class) } else { Ok(class) }
}

fn class_file_version(c: &mut Call, this: ClassId) -> Attempt<i32> {
    let version = |file: &Arc<ClassFile>| i32::from(file.minor_version) << 16 | i32::from(file.major_version);
    Ok(c.class(this).file.as_ref().map_or(c.choices.major_version.into(), version))
}

/// The entries of the `InnerClasses` attribute of `class`.
fn inner_classes(c: &Call, class: ClassId) -> Vec<InnerClass> {
    c.class(class).file.as_ref().map_or(Vec::new(), |file| file.inner_classes())
}

/// The entry of the `InnerClasses` attribute of `holder` for `class`.
fn entry_for(c: &Call, holder: ClassId, class: ClassId) -> Option<InnerClass> {
    let is_it = |entry: &InnerClass| c.file(holder).class_name(entry.inner_class_info_index) == c.file(class).name();
    inner_classes(c, holder).into_iter().find(is_it)
}

fn declaring_class(c: &mut Call, this: ClassId) -> Attempt<Option<ClassId>> {
    let Some(entry) = entry_for(c, this, this).filter(|entry| entry.outer_class_info_index != 0) else {
        return Ok(None);
    };
    let outer = resolve_class_entry(c, this, entry.outer_class_info_index)?;
    if c.class(this).hidden || entry_for(c, outer, this).is_none() {
        let (outer, inner) = (c.class(outer).java_name(), c.class(this).java_name());
        return raise(
            Fault::IncompatibleClassChangeError,
            format!("{outer} and {inner} disagree on InnerClasses attribute"),
        );
    }
    Ok(Some(outer))
}

fn simple_binary_name(c: &mut Call, this: ClassId) -> Attempt<Ref> {
    let index = entry_for(c, this, this).map(|entry| entry.inner_name_index).filter(|&index| index != 0);
    Ok(index.map(|index| c.file(this).utf8(index).to_owned()).map_or(Ref::NULL, |name| c.interned(&name)))
}

fn declared_classes(c: &mut Call, this: ClassId) -> Attempt<Vec<ClassId>> {
    let is_member = |entry: &InnerClass| c.file(this).class_name(entry.outer_class_info_index) == c.file(this).name();
    let members = inner_classes(c, this).into_iter().filter(is_member);
    members.map(|entry| resolve_class_entry(c, this, entry.inner_class_info_index)).collect()
}

/// The enclosing class, with the name and descriptor of the enclosing method if there is one.
fn enclosing_method(c: &mut Call, this: ClassId) -> Attempt<Ref> {
    let Some((file, enclosing)) =
        c.class(this).file.clone().and_then(|file| Some((file.clone(), file.enclosing_method()?)))
    else {
        return Ok(Ref::NULL);
    };
    let class = resolve_class_entry(c, this, enclosing.class_index)?;
    let mut parts = [c.mirror(class), Ref::NULL, Ref::NULL];
    if enclosing.method_index != 0 {
        let (name, descriptor) = file.name_and_type(enclosing.method_index);
        (parts[1], parts[2]) = (c.interned(name), c.interned(descriptor));
    }
    Ok(c.new_array_of(ClassId::OBJECT, &parts))
}

/// The classes at `indices` in the constant pool of `class`, without those that fail to link.
fn resolvable(c: &mut Call, class: ClassId, indices: &[u16]) -> Attempt<Vec<ClassId>> {
    if c.stage() >= CAUGHT && !c.is_a(c.kept(0), "java/lang/LinkageError") {
        return Abrupt::Throw(c.kept(0)).into();
    }
    c.set_stage(0);
    let unfailed = indices.iter().filter(|&&index| !matches!(c.link_of(class, index), Link::Failed(_)));
    let classes: Attempt<Vec<ClassId>> = unfailed.map(|&index| resolve_class_entry(c, class, index)).collect();
    c.set_catches(classes.is_err());
    classes
}

fn nest_members(c: &mut Call, this: ClassId) -> Attempt<Vec<ClassId>> {
    let (host, mut members) = (nest_host(c, this)?, Vec::new());
    let listed = c.class(host).file.as_ref().map_or(Vec::new(), |file| file.nest_members());
    for member in [host].into_iter().chain(resolvable(c, host, &listed)?) {
        members.extend((nest_host(c, member)? == host).then_some(member));
    }
    Ok(members)
}

fn permitted_subclasses(c: &mut Call, this: ClassId) -> Attempt<Option<Vec<ClassId>>> {
    let permitted = c.class(this).file.as_ref().and_then(|file| file.permitted_subclasses());
    permitted.map(|indices| resolvable(c, this, &indices)).transpose()
}
