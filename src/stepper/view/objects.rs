//! Objects and classes.

use super::{Variable, text_of};
use crate::jdk::report::thread_name;
use crate::model::machine::*;
use crate::stepper::names::field_name;
use crate::stepper::names::is_own;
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
    /// Its length, if it is an array.
    pub length: Option<usize>,
    /// Its instance fields, inherited ones first, or some of its components.
    pub fields: Vec<Variable>,
}

impl ObjectView {
    /// Describes `object`. If it is an array, only these `components` are listed.
    pub fn of(m: &Machine, object: Ref, components: Range<usize>) -> ObjectView {
        let (id, class, kind) = (m.heap.identity(object), m.heap.class_of(object), m.heap.component_kind(object));
        let length = (kind != Kind::Void).then(|| m.heap.length(object));
        let components = (components.start..components.end.min(length.unwrap_or(0))).map(|index| {
            let value = m.heap.get(object, HEADER + index * kind.size(), kind);
            Variable::new(m, format!("[{index}]"), format!("#{id}[{index}]"), value, kind)
        });
        let ancestry: Vec<ClassId> = m.ancestry(class).collect();
        let fields = ancestry.iter().rev().flat_map(|&each| &m.class(each).fields);
        let fields = fields.filter(|field| !field.flags.is_static()).map(|&field| {
            let name = field_name(m, field);
            Variable::new(m, name.clone(), format!("#{id}.{name}"), m.get_field(object, field), field.kind)
        });
        ObjectView {
            id,
            class: type_name(&m.descriptor_of(class)),
            text: text_of(m, object.into()),
            library: length.is_none() && !is_own(m, class),
            length,
            fields: fields.chain(components).collect(),
        }
    }
}

/// The first `count` objects that `roots` reach, breadth first, with the first `components` of each array. Only the
/// program's objects, arrays, the library's collections and those that are `opened` are followed.
pub fn reachable(m: &Machine, roots: Vec<Ref>, opened: &[u32], count: usize, components: usize) -> Vec<ObjectView> {
    let (mut queue, mut seen, mut found) = (VecDeque::from(roots), HashSet::new(), Vec::new());
    while let Some(object) = queue.pop_front().filter(|_| found.len() < count) {
        if object.is_null() || !seen.insert(object) {
            continue;
        }
        let mut view = ObjectView::of(m, object, 0..components);
        if !view.library || view.class.rsplit_once('.').unzip().0 == Some("java.util") || opened.contains(&view.id) {
            queue.extend(m.references_in(object).take(view.length.map_or(usize::MAX, |_| components)));
        } else {
            view.fields.clear();
        }
        found.push(view);
    }
    found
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
