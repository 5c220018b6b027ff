//! Reading the class library's hash tables without running its code.

use crate::model::machine::*;

/// The object in a static field of the library, once its class is loaded.
pub(super) fn static_object(m: &Machine, class: &str, field: &str) -> Ref {
    let field = m.boot_class(class).and_then(|class| m.class(class).fields_named(field.as_bytes()).next());
    field.and_then(|(field, _)| Ref::from_value(m.get_static(field))).unwrap_or_default()
}

/// What the slots of a table hold: the first entries of its chains, or for an `IdentityHashMap` keys and values.
pub(super) fn slots(m: &Machine, map: Ref) -> impl Iterator<Item = Ref> {
    m.heap.components::<Ref>(m.get(map, "table")).filter(|slot| !slot.is_null())
}

/// The entries of a `Hashtable` or `ConcurrentHashMap`.
pub(super) fn entries(m: &Machine, map: Ref) -> impl Iterator<Item = Ref> {
    let link = |entry: Ref, name| Some(m.get::<Ref>(entry, name)).filter(|next| !next.is_null());
    slots(m, map)
        .flat_map(move |slot| std::iter::successors(link(slot, "first").or(Some(slot)), move |&it| link(it, "next")))
}

/// The value of a system property.
pub(super) fn property(m: &Machine, name: &str) -> Option<String> {
    let text =
        |entry, part| Some(m.get(entry, part)).filter(|&it| m.is_a(it, "java/lang/String")).map(|it| m.string(it));
    let properties = m.get(static_object(m, "java/lang/System", "props"), "map");
    text(entries(m, properties).find(|&entry| text(entry, "key").is_some_and(|key| key == name))?, "val")
}
