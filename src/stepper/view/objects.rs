//! Objects and classes.

use super::collections::{Cell, Collection, Item};
use super::{Variable, class_name, contents, text_of};
use crate::jdk::Vm;
use crate::jdk::report::thread_name;
use crate::launch::program::MEMORY_FOLDER;
use crate::model::classfile::mutf8;
use crate::model::machine::*;
use crate::stepper::names::{field_name, is_own};
use serde::Serialize;
use std::collections::{HashSet, VecDeque};
use std::ops::Range;

/// An object or array.
#[derive(Clone, Debug, Serialize)]
pub struct ObjectView {
    /// Its identity.
    pub id: u32,
    /// Its class.
    pub class: String,
    /// A reference to it, for a person.
    pub text: String,
    /// Whether its class is the library's.
    pub library: bool,
    /// Its length, if it is an array, or its size if it is listed by its elements.
    pub length: Option<usize>,
    /// Its instance fields, inherited ones first, or some of its components or elements.
    pub fields: Vec<Variable>,
}

impl ObjectView {
    /// Describes `object`. If it is an array, only these `components` are listed.
    pub fn of(m: &Machine, object: Ref, components: Range<usize>) -> ObjectView {
        if m.heap.component_kind(object) != Kind::Void {
            return ObjectView::listing(m, object, Collection::array(m, object), components);
        }
        let id = m.heap.identity(object);
        let fields = instance_fields(m, object).into_iter().map(|field| {
            let name = field_name(m, field);
            Variable::new(m, name.clone(), format!("#{id}.{name}"), m.get_field(object, field), field.kind)
        });
        ObjectView { fields: fields.collect(), ..ObjectView::closed(m, object) }
    }

    /// Describes an array, a collection or a map by some of its `elements`.
    pub fn by_elements(m: &Machine, object: Ref, elements: Range<usize>) -> Option<ObjectView> {
        Some(ObjectView::listing(m, object, Collection::of(m, object)?, elements))
    }

    /// Describes `object` without its parts.
    pub fn closed(m: &Machine, object: Ref) -> ObjectView {
        let library = m.heap.component_kind(object) == Kind::Void && !is_own(m, m.heap.class_of(object));
        let (id, class, text) = (m.heap.identity(object), class_name(m, object), text_of(m, object.into()));
        ObjectView { id, class, text, library, length: None, fields: Vec::new() }
    }

    /// An entry of a map is named by its key. A key with parts of its own is a variable beside its value.
    fn listing(m: &Machine, object: Ref, collection: Collection, elements: Range<usize>) -> ObjectView {
        let variable = |name, cell: Cell| Variable::new(m, name, cell.path(m), cell.value(m), cell.kind(m));
        let items = (elements.start..).zip(collection.items.skip(elements.start).take(elements.len()));
        let fields = items.flat_map(|(index, Item { key, value })| match key {
            None => vec![variable(format!("[{index}]"), value)],
            Some(key) => match contents::plain(m, key.value(m), Kind::Void) {
                Some(name) => vec![variable(name, value)],
                None => vec![variable(format!("[{index}] key"), key), variable(format!("[{index}] value"), value)],
            },
        });
        ObjectView { length: Some(collection.size), fields: fields.collect(), ..ObjectView::closed(m, object) }
    }
}

/// The instance fields of `object`, inherited ones first.
pub(super) fn instance_fields(m: &Machine, object: Ref) -> Vec<Field> {
    let ancestry: Vec<ClassId> = m.ancestry(m.heap.class_of(object)).collect();
    let fields = ancestry.iter().rev().flat_map(|&each| &m.class(each).fields);
    fields.filter(|field| !field.flags.is_static()).copied().collect()
}

/// The objects that `roots` reach, breadth first, through the parts that `describe` lists. It may leave an object out.
pub fn reachable(roots: Vec<Ref>, describe: impl Fn(Ref) -> Option<ObjectView>) -> impl Iterator<Item = ObjectView> {
    let (mut queue, mut seen) = (VecDeque::from(roots), HashSet::from([Ref::NULL]));
    std::iter::from_fn(move || {
        let view =
            std::iter::from_fn(|| queue.pop_front()).filter(|&object| seen.insert(object)).find_map(&describe)?;
        queue.extend(view.fields.iter().filter_map(|field| field.reference));
        Some(view)
    })
}

/// A class.
#[derive(Clone, Debug, Serialize)]
pub struct ClassView {
    /// Its name.
    pub name: String,
    /// Its defining loader.
    pub loader: String,
    /// How far it has come: loaded, linked, being initialized, initialized, or what went wrong.
    pub state: String,
    /// Its static fields.
    pub statics: Vec<Variable>,
}

impl ClassView {
    /// Describes `class`.
    pub fn of(m: &Machine, class: ClassId) -> ClassView {
        let (name, error) = (m.class(class).java_name(), |error| text_of(m, m.global(error).into()));
        let state = match m.status(class) {
            Status::Loaded => "loaded".into(),
            Status::Unlinkable(cause) => format!("failed to link: {}", error(cause)),
            Status::Linked => "linked".into(),
            Status::BeingInitialized(thread) => format!("being initialized by \"{}\"", thread_name(m, thread)),
            Status::Initialized => "initialized".into(),
            Status::Erroneous(cause, _) => format!("erroneous: {}", error(cause)),
        };
        let statics = m.class(class).fields.iter().filter(|field| field.flags.is_static()).map(|&field| {
            let own = field_name(m, field);
            Variable::new(m, own.clone(), format!("{name}.{own}"), m.get_static(field), field.kind)
        });
        let statics = statics.collect();
        ClassView { name, loader: crate::jdk::describe_loader(m, m.class(class).loader), state, statics }
    }
}

/// The program's classes, and the library's too if `all`, in the order of their creation.
pub fn classes(m: &Machine, all: bool) -> impl Iterator<Item = ClassId> {
    m.classes().filter(move |&class| m.class(class).file.is_some() && (all || is_own(m, class)))
}

/// The jar, folder, source file or module of the JDK that `class` comes from, if its loader has told.
pub fn whence(vm: &Vm, class: ClassId) -> Option<String> {
    let domain = vm.platform.class_attribute(vm, class, "protectionDomain");
    let url = ["codesource", "location"].into_iter().fold(domain, |object, field| vm.get(object, field));
    let path = Some(vm.get::<Ref>(url, "path")).filter(|path| !path.is_null() && is_own(vm, class));
    let Some(path) = path.map(|path| vm.string(path)) else {
        return vm
            .module(vm.class(class).module)
            .name
            .as_ref()
            .map(|name| format!("module {}", mutf8::to_string(name)));
    };
    match &vm.platform.program.source {
        Some(source) if path.trim_end_matches('/') == MEMORY_FOLDER => Some(source.display().to_string()),
        _ => Some(percent_encoding::percent_decode_str(&path).decode_utf8_lossy().into_owned()),
    }
}
