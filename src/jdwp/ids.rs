//! The debugger's numbers for types, members and objects.
//!
//! A debugger remembers what it has learnt under a number. The machine's own numbers will not do, since a fork or
//! another branch gives them to other things. So a type is known by its name and loader, and an object loses its number
//! on a branch where it is not the same.

use super::wire::{Error, Location, Result, Tagged};
use crate::model::classfile::{ClassFile, mutf8};
use crate::model::machine::*;
use crate::stepper::Sighting;
use rustc_hash::FxHashMap;
use std::cell::RefCell;
use std::rc::Rc;
use triomphe::Arc;

/// The tags of types.
const CLASS: u8 = 1;
const INTERFACE: u8 = 2;
const ARRAY: u8 = 3;

/// The classes whose instances have a tag of their own.
const TAGGED: [(&str, u8); 5] = [
    ("java/lang/String", b's'),
    ("java/lang/Thread", b't'),
    ("java/lang/ThreadGroup", b'g'),
    ("java/lang/ClassLoader", b'l'),
    ("java/lang/Class", b'c'),
];

/// A name and a loader. Two forks may give one name to different hidden classes, so those have a checksum too.
type Key = (Name, LoaderId, u64);

fn key(class: &Class) -> Key {
    let file = class.file.as_ref().filter(|_| class.hidden);
    (class.name.clone(), class.loader, file.map_or(0, |file| xxhash_rust::xxh3::xxh3_64(file.bytes())))
}

/// What is true of a type in every state.
pub struct Type {
    pub id: u64,
    pub tag: u8,
    pub signature: String,
    pub modifiers: u16,
    pub superclass: u64,
    pub interfaces: Vec<u64>,
    pub file: Option<Arc<ClassFile>>,
    key: Key,
    /// The machine's number for it where it was first seen.
    seen_as: ClassId,
}

impl Type {
    /// The ID of the field or method at this place in its class file.
    pub fn member(&self, index: usize) -> u64 {
        self.id << 16 | index as u64
    }

    /// The type in `m`, if it is loaded there.
    pub fn find(&self, m: &Machine) -> Option<ClassId> {
        let is_it = |&class: &ClassId| m.class(class).name == self.key.0 && key(m.class(class)) == self.key;
        m.classes().nth(self.seen_as.0 as usize).filter(is_it).or_else(|| m.classes().find(is_it))
    }
}

/// The number of a fork.
pub type ForkId = u64;

struct Handle {
    object: Sighting,
    /// The fork that has made it, unless the program has.
    fork: Option<ForkId>,
    /// How often the debugger has been told the ID, less what it has given back.
    uses: i64,
}

#[derive(Default)]
struct Tables {
    types: Vec<Rc<Type>>,
    type_ids: FxHashMap<Key, usize>,
    objects: FxHashMap<u64, Handle>,
    object_ids: FxHashMap<(Option<ForkId>, u32), u64>,
    last_object: u64,
}

/// The numbers that have been given out.
#[derive(Default)]
pub struct Ids(RefCell<Tables>);

impl Ids {
    pub fn type_of(&self, m: &Machine, id: ClassId) -> Rc<Type> {
        let (class, key) = (m.class(id), key(m.class(id)));
        if let Some(&known) = self.0.borrow().type_ids.get(&key) {
            return self.0.borrow().types[known].clone();
        }
        let superclass = class.superclass.filter(|_| !class.is_interface()).map_or(0, |it| self.type_of(m, it).id);
        let interfaces = class.interfaces.iter().map(|&interface| self.type_of(m, interface).id).collect();
        let Tables { types, type_ids, .. } = &mut *self.0.borrow_mut();
        type_ids.insert(key.clone(), types.len());
        let made = Type {
            id: types.len() as u64 + 1,
            tag: match class.component {
                Some(_) => ARRAY,
                None if class.is_interface() => INTERFACE,
                None => CLASS,
            },
            signature: signature(m, id),
            modifiers: m.modifiers(id),
            superclass,
            interfaces,
            file: class.file.clone(),
            key,
            seen_as: id,
        };
        types.push_mut(Rc::new(made)).clone()
    }

    pub fn type_by_id(&self, id: u64) -> Result<Rc<Type>> {
        self.0.borrow().types.get((id as usize).wrapping_sub(1)).cloned().ok_or(Error::InvalidClass)
    }

    /// The type that declares a field or method, and the member's place in its class file.
    pub fn member(&self, id: u64) -> Result<(Rc<Type>, usize)> {
        Ok((self.type_by_id(id >> 16)?, usize::from(id as u16)))
    }

    /// The fork that has made an object, unless the program has, and the object's identity there.
    pub fn home(&self, id: u64) -> Result<(Option<ForkId>, u32)> {
        self.0.borrow().objects.get(&id).map(|it| (it.fork, it.object.identity())).ok_or(Error::InvalidObject)
    }

    /// The object in `m`, which is a state of its [home](Self::home) or a fork of that.
    pub fn find(&self, m: &Machine, id: u64) -> Result<Ref> {
        self.0.borrow().objects.get(&id).and_then(|handle| handle.object.find(m)).ok_or(Error::InvalidObject)
    }

    /// Takes back `count` uses of an object's ID.
    pub fn dispose(&self, id: u64, count: i32) {
        let Tables { objects, object_ids, .. } = &mut *self.0.borrow_mut();
        let Some(handle) = objects.get_mut(&id) else { return };
        handle.uses -= i64::from(count);
        if handle.uses <= 0 {
            object_ids.remove(&(handle.fork, handle.object.identity()));
            objects.remove(&id);
        }
    }

    /// Keeps the IDs of the objects whose home and identity pass `test`.
    pub fn retain(&self, test: impl Fn(Option<ForkId>, u32) -> bool) {
        let Tables { objects, object_ids, .. } = &mut *self.0.borrow_mut();
        objects.retain(|_, handle| test(handle.fork, handle.object.identity()));
        object_ids.retain(|&(fork, identity), _| test(fork, identity));
    }
}

/// The descriptor of `class`. A hidden class has a dot before its suffix.
pub fn signature(m: &Machine, class: ClassId) -> String {
    let descriptor = mutf8::to_string(&m.descriptor_of(class));
    match descriptor.rsplit_once('+').filter(|_| m.class(class).hidden) {
        Some((declared, suffix)) => format!("{declared}.{suffix}"),
        None => descriptor,
    }
}

/// A state as the debugger is told of it: the program's, or a fork's.
#[derive(Clone, Copy)]
pub struct View<'a> {
    pub vm: &'a Machine,
    /// The fork, and the identity of the last object that it shares with the program.
    pub fork: Option<(ForkId, u32)>,
    pub ids: &'a Ids,
}

impl View<'_> {
    pub fn id(self, object: Ref) -> u64 {
        if object.is_null() {
            return 0;
        }
        let identity = self.vm.heap.identity(object);
        let fork = self.fork.filter(|&(_, shared)| identity > shared).map(|(fork, _)| fork);
        let Tables { objects, object_ids, last_object, .. } = &mut *self.ids.0.borrow_mut();
        let id = *object_ids.entry((fork, identity)).or_insert(*last_object + 1);
        *last_object = id.max(*last_object);
        let uses = objects.get(&id).map_or(0, |handle| handle.uses) + 1;
        objects.insert(id, Handle { object: Sighting::of(self.vm, object), fork, uses });
        id
    }

    pub fn object(self, object: Ref) -> Tagged {
        let tag = match object {
            Ref::NULL => b'L',
            _ if self.vm.class(self.vm.heap.class_of(object)).component.is_some() => b'[',
            _ => TAGGED.iter().find(|(class, _)| self.vm.is_a(object, class)).map_or(b'L', |found| found.1),
        };
        Tagged { tag, bits: self.id(object) }
    }

    pub fn value(self, value: Value, declared: Kind) -> Tagged {
        match value {
            Value::Reference(object) | Value::Uninitialized(object) => self.object(object),
            _ => Tagged::primitive(value, declared),
        }
    }

    /// The tag and the ID of `class`.
    pub fn class(self, class: ClassId) -> (u8, u64) {
        let known = self.ids.type_of(self.vm, class);
        (known.tag, known.id)
    }

    pub fn field(self, field: Field) -> u64 {
        self.ids.type_of(self.vm, field.class).member(field.index.into())
    }

    pub fn location(self, method: MethodId, pc: Option<u16>) -> Location {
        let method = self.vm.method(method);
        let (holder, offset) = (self.ids.type_of(self.vm, method.class), pc.map_or(-1, i64::from));
        Location { tag: holder.tag, class: holder.id, method: holder.member(method.index.into()), offset }
    }

    pub fn find_class(self, id: u64) -> Result<ClassId> {
        self.ids.type_by_id(id)?.find(self.vm).ok_or(Error::InvalidClass)
    }

    pub fn find_field(self, id: u64) -> Result<Field> {
        let (holder, index) = self.ids.member(id).or(Err(Error::InvalidField))?;
        self.vm.class(self.find_class(holder.id)?).fields.get(index).copied().ok_or(Error::InvalidField)
    }

    pub fn find_method(self, id: u64) -> Result<MethodId> {
        let (holder, index) = self.ids.member(id).or(Err(Error::InvalidMethod))?;
        self.vm.class(self.find_class(holder.id)?).methods().nth(index).ok_or(Error::InvalidMethod)
    }
}
