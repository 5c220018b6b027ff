//! Variables as trees that open, and objects as a drawing.

use super::query::{Portion, Query};
use crate::model::machine::{Machine, Ref};
use crate::stepper::view::{self, ClassView, Invocation, ObjectView, Variable};
use serde::Serialize;

/// How much is shown unless more is asked for: elements and characters in a tree, elements in a box, and boxes.
const ELEMENTS: usize = 100;
const CHARACTERS: usize = 2000;
const ROWS: usize = 10;
const BOXES: usize = 100;

/// A variable, with its parts if it has been opened.
#[derive(Serialize)]
pub struct Tree {
    #[serde(flatten)]
    variable: Variable,
    /// The key that opens it: the names that lead to it, so that it stays open when it gets another value.
    key: String,
    /// What a string or a builder holds.
    characters: Option<Portion<String>>,
    /// What an array, a collection or a map holds.
    elements: Option<Portion<Vec<Tree>>>,
    /// The key that opens the fields of an object that is shown by what it holds.
    fields_key: Option<String>,
    fields: Option<Vec<Tree>>,
}

pub fn trees(m: &Machine, query: &Query, parent: &str, variables: Vec<Variable>) -> Vec<Tree> {
    variables.into_iter().map(|variable| Tree::of(m, query, parent, variable)).collect()
}

impl Tree {
    fn of(m: &Machine, query: &Query, parent: &str, variable: Variable) -> Tree {
        let key = format!("{parent}/{}", variable.name);
        let object = variable.reference.filter(|_| query.opened(&key).is_some());
        let mut tree = Tree { variable, key, characters: None, elements: None, fields_key: None, fields: None };
        object.into_iter().for_each(|object| tree.open(m, query, object));
        tree
    }

    fn open(&mut self, m: &Machine, query: &Query, object: Ref) {
        let (key, plain) = (&self.key, ObjectView::of(m, object, 0..0));
        if view::text_in(m, object, 0).is_some() {
            let take = |limit| view::text_in(m, object, limit).unwrap_or_default();
            self.characters = Some(query.portion(key, CHARACTERS, take));
        } else if let Some(size) = ObjectView::by_elements(m, object, 0..0).and_then(|view| view.length) {
            self.elements = Some(query.portion(key, ELEMENTS, |limit| {
                let elements = ObjectView::by_elements(m, object, 0..limit).map_or(Vec::new(), |view| view.fields);
                (trees(m, query, key, elements), size)
            }));
        }
        let has_contents = self.characters.is_some() || self.elements.is_some();
        self.fields_key = (has_contents && !plain.fields.is_empty()).then(|| format!("{key}//fields"));
        if !has_contents || self.fields_key.as_ref().is_some_and(|key| query.opened(key).is_some()) {
            self.fields = Some(trees(m, query, key, plain.fields));
        }
    }
}

/// Boxes for frames and classes, and for the objects that those reach.
#[derive(Serialize)]
pub struct Drawing {
    roots: Vec<Root>,
    objects: Portion<Vec<Portion<ObjectView>>>,
}

#[derive(Serialize)]
struct Root {
    title: String,
    /// The depth of a frame.
    depth: Option<usize>,
    fields: Vec<Variable>,
}

pub fn drawing(m: &Machine, query: &Query, frames: Vec<Invocation>) -> Drawing {
    let has_box = |variable: &Variable| variable.reference.is_some() && variable.plain.is_none();
    let frames = frames.into_iter().map(|Invocation { title, depth, locals, stack, .. }| Root {
        title,
        depth: Some(depth),
        fields: locals.into_iter().chain(stack).filter(has_box).collect(),
    });
    let classes = view::classes(m, false).map(|class| ClassView::of(m, class));
    let classes = classes.map(|class| Root { title: class.name, depth: None, fields: class.statics });
    let mut roots = Vec::new();
    let objects = query.portion("objects", BOXES, |limit| {
        roots.extend(frames.chain(classes).filter(|root| !root.fields.is_empty()).take(limit));
        let starts = roots.iter().flat_map(|root| &root.fields).filter_map(|field| field.reference).collect();
        let mut all = view::reachable(starts, |object| box_of(m, query, object));
        let boxes = all.by_ref().take(limit).map(|object| {
            let length = object.length.unwrap_or(0);
            query.portion(&format!("#{}", object.id), ROWS, |_| (object, length))
        });
        (Vec::from_iter(boxes), limit.saturating_add(all.next().is_some().into()))
    });
    Drawing { roots, objects }
}

/// A collection is drawn with its elements, and another of the library's objects without parts, until it is opened.
fn box_of(m: &Machine, query: &Query, object: Ref) -> Option<ObjectView> {
    let closed = (!view::is_plain(m, object)).then(|| ObjectView::closed(m, object))?;
    let rows = 0..query.opened(&format!("#{}", closed.id)).unwrap_or(0).max(ROWS);
    let by_fields = query.opened(&format!("#{} fields", closed.id)).is_some();
    Some(match ObjectView::by_elements(m, object, rows.clone()) {
        Some(elements) if !by_fields => elements,
        _ if closed.library && !by_fields => closed,
        _ => ObjectView::of(m, object, rows),
    })
}
