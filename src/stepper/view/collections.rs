//! The elements of the JDK's collections and maps, read from their fields. No Java code runs, so this works at any step,
//! also in the middle of a change. A class that is not listed here is shown by its fields.

use crate::model::machine::*;
use std::iter::{empty, from_fn, once, repeat_n, successors};

/// The most collections that may wrap each other.
const DEEPEST: usize = 16;

/// Where an element is kept.
#[derive(Clone, Copy)]
pub(super) enum Cell {
    Component(Ref, usize),
    Field(Ref, &'static str),
}

impl Cell {
    pub fn kind(self, m: &Machine) -> Kind {
        if let Cell::Component(array, _) = self { m.heap.component_kind(array) } else { Kind::Reference }
    }

    pub fn value(self, m: &Machine) -> Value {
        match self {
            Cell::Component(array, index) => m.heap.get(array, HEADER + index * self.kind(m).size(), self.kind(m)),
            Cell::Field(object, name) => m.get::<Ref>(object, name).into(),
        }
    }

    /// An expression for it.
    pub fn path(self, m: &Machine) -> String {
        match self {
            Cell::Component(array, index) => format!("#{}[{index}]", m.heap.identity(array)),
            Cell::Field(object, name) => format!("#{}.{name}", m.heap.identity(object)),
        }
    }
}

/// An element, or an entry of a map.
#[derive(Clone, Copy)]
pub(super) struct Item {
    pub key: Option<Cell>,
    pub value: Cell,
}

/// The contents of an array, a collection or a map. A list's items are in its order.
pub(super) struct Collection<'m> {
    pub size: usize,
    pub is_map: bool,
    pub items: Box<dyn Iterator<Item = Item> + 'm>,
}

impl<'m> Collection<'m> {
    pub fn of(m: &'m Machine, object: Ref) -> Option<Collection<'m>> {
        match m.heap.component_kind(object) {
            Kind::Void => Reader { m, object, depth: 0 }.read(),
            _ => Some(Collection::array(m, object)),
        }
    }

    pub fn array(m: &'m Machine, array: Ref) -> Collection<'m> {
        Collection::list(m.heap.length(array), components(m, array))
    }

    fn list(size: usize, cells: impl Iterator<Item = Cell> + 'm) -> Collection<'m> {
        Collection { size, is_map: false, items: Box::new(cells.take(size).map(|value| Item { key: None, value })) }
    }

    fn map(size: usize, entries: impl Iterator<Item = (Cell, Cell)> + 'm) -> Collection<'m> {
        let items = entries.take(size).map(|(key, value)| Item { key: Some(key), value });
        Collection { size, is_map: true, items: Box::new(items) }
    }

    /// A collection that keeps no count.
    fn counted(cells: impl Iterator<Item = Cell> + Clone + 'm) -> Collection<'m> {
        Collection::list(cells.clone().count(), cells)
    }

    fn keys(self) -> Collection<'m> {
        Collection::list(self.size, self.items.filter_map(|item| item.key))
    }

    fn values(self) -> Collection<'m> {
        Collection::list(self.size, self.items.map(|item| item.value))
    }
}

fn components(m: &Machine, array: Ref) -> impl Iterator<Item = Cell> + Clone + use<> {
    let length = if array.is_null() { 0 } else { m.heap.length(array) };
    (0..length).map(move |index| Cell::Component(array, index))
}

/// The key and the value of each node of a map.
fn entries(nodes: impl Iterator<Item = Ref>, value: &'static str) -> impl Iterator<Item = (Cell, Cell)> {
    nodes.map(move |node| (Cell::Field(node, "key"), Cell::Field(node, value)))
}

/// Reads one of the library's objects.
#[derive(Clone, Copy)]
struct Reader<'m> {
    m: &'m Machine,
    object: Ref,
    /// How many collections wrap it.
    depth: usize,
}

impl<'m> Reader<'m> {
    fn read(self) -> Option<Collection<'m>> {
        let m = self.m;
        let in_library =
            m.ancestry(m.heap.class_of(self.object)).filter(|&class| m.class(class).loader == LoaderId::BOOT);
        let names = in_library.map(|class| m.class(class).java_name());
        names
            .filter_map(|name| Some(name.strip_prefix("java.util.")?.to_owned()))
            .find_map(|name| self.read_as(&name))?
    }

    /// The outer `None` means that `class` is not known, and the inner that this instance cannot be read.
    fn read_as(self, class: &str) -> Option<Option<Collection<'m>>> {
        let class = class.strip_prefix("concurrent.").unwrap_or(class);
        self.read_list(class).or_else(|| self.read_map(class)).map(Some).or_else(|| self.read_view(class))
    }

    fn read_list(self, class: &str) -> Option<Collection<'m>> {
        let (m, cell) = (self.m, |name| Cell::Field(self.object, name));
        let items = |first| self.chain(self.reference(first), "next").map(|node| Cell::Field(node, "item"));
        let is_filled = move |cell: &Cell| cell.value(m) != Ref::NULL.into();
        Some(match class {
            "ArrayList" => Collection::list(self.count("size"), self.cells("elementData")),
            "Vector" => Collection::list(self.count("elementCount"), self.cells("elementData")),
            "PriorityQueue" | "PriorityBlockingQueue" => Collection::list(self.count("size"), self.cells("queue")),
            "Arrays$ArrayList" => Collection::counted(self.cells("a")),
            "CopyOnWriteArrayList" => Collection::counted(self.cells("array")),
            "ImmutableCollections$ListN" => Collection::counted(self.cells("elements")),
            "ImmutableCollections$SetN" => {
                Collection::list(self.count("size"), self.cells("elements").filter(is_filled))
            }
            "ImmutableCollections$List12" | "ImmutableCollections$Set12" => {
                let absent = m.get_static(m.field_named(m.boot_class("java/util/ImmutableCollections")?, "EMPTY")?);
                let cells = [cell("e0"), cell("e1")].into_iter().filter(is_filled);
                Collection::counted(cells.filter(move |cell| cell.value(m) != absent))
            }
            "ArrayDeque" => {
                let (head, length) = (self.count("head"), self.cells("elements").count());
                self.ring("elements", head, (self.count("tail") + length).saturating_sub(head) % length.max(1))
            }
            "ArrayBlockingQueue" => self.ring("items", self.count("takeIndex"), self.count("count")),
            "LinkedList" => Collection::list(self.count("size"), items("first")),
            "LinkedBlockingDeque" => Collection::list(self.count("count"), items("first")),
            "LinkedBlockingQueue" | "ConcurrentLinkedQueue" | "ConcurrentLinkedDeque" => {
                Collection::counted(items("head").filter(is_filled))
            }
            "RegularEnumSet" => {
                let bits = m.get::<i64>(self.object, "elements");
                let members = self.cells("universe").zip(0..i64::BITS).filter(move |(_, bit)| bits >> bit & 1 == 1);
                Collection::counted(members.map(|(cell, _)| cell))
            }
            "Collections$EmptyList" | "Collections$EmptySet" => Collection::list(0, empty()),
            "Collections$SingletonList" | "Collections$SingletonSet" => Collection::list(1, once(cell("element"))),
            "Collections$CopiesList" => Collection::list(self.count("n"), repeat_n(cell("element"), self.count("n"))),
            "Optional" => Collection::counted(once(cell("value")).filter(is_filled)),
            _ => return None,
        })
    }

    fn read_map(self, class: &str) -> Option<Collection<'m>> {
        let (m, cell) = (self.m, |name| Cell::Field(self.object, name));
        let is_filled = move |cell: Cell| cell.value(m) != Ref::NULL.into();
        Some(match class {
            "HashMap" => Collection::map(self.count("size"), entries(self.buckets(), "value")),
            "Hashtable" if !m.is_a(self.object, "java/util/Properties") => {
                Collection::map(self.count("count"), entries(self.buckets(), "value"))
            }
            "LinkedHashMap" => {
                Collection::map(self.count("size"), entries(self.chain(self.reference("head"), "after"), "value"))
            }
            "TreeMap" => Collection::map(self.count("size"), entries(self.tree(), "value")),
            // While the table grows, the entries are in two.
            "ConcurrentHashMap" if self.reference("nextTable").is_null() => {
                let counters = self.references("counterCells").map(|counter| m.get::<i64>(counter, "value"));
                let size = counters.fold(m.get(self.object, "baseCount"), i64::wrapping_add);
                let filled = entries(self.buckets(), "val").filter(move |entry| is_filled(entry.1));
                Collection::map(size.try_into().unwrap_or(0), filled)
            }
            "ConcurrentSkipListMap" => {
                let nodes = self.chain(self.link(self.reference("head"), "node"), "next");
                let filled = nodes.filter(move |&node| is_filled(Cell::Field(node, "val")));
                Collection::map(filled.clone().count(), entries(filled, "val"))
            }
            "EnumMap" => {
                let all = self.cells("keyUniverse").zip(self.cells("vals"));
                Collection::map(self.count("size"), all.filter(move |entry| is_filled(entry.1)))
            }
            "ImmutableCollections$MapN" => {
                let all = self.cells("table").step_by(2).zip(self.cells("table").skip(1).step_by(2));
                Collection::map(self.count("size"), all.filter(move |entry| is_filled(entry.0)))
            }
            "ImmutableCollections$Map1" => Collection::map(1, once((cell("k0"), cell("v0")))),
            "Collections$SingletonMap" => Collection::map(1, once((cell("k"), cell("v")))),
            "Collections$EmptyMap" => Collection::map(0, empty()),
            _ => return None,
        })
    }

    /// The classes that show another collection, or a part of it.
    fn read_view(self, class: &str) -> Option<Option<Collection<'m>>> {
        let inner = |name| {
            let object = Some(self.reference(name)).filter(|object| !object.is_null() && self.depth < DEEPEST)?;
            Reader { object, depth: self.depth + 1, ..self }.read()
        };
        let is_reversed = || {
            self.m.field_named(self.m.heap.class_of(self.object), "reversed").is_some()
                && self.m.get::<bool>(self.object, "reversed")
        };
        let outer = || inner("this$0").filter(|_| !is_reversed());
        Some(match class {
            "HashSet" | "ConcurrentHashMap$KeySetView" => inner("map").map(Collection::keys),
            "TreeSet" | "TreeMap$KeySet" | "ConcurrentSkipListSet" | "Collections$SetFromMap" => {
                inner("m").map(Collection::keys)
            }
            "HashMap$KeySet" | "LinkedHashMap$LinkedKeySet" => outer().map(Collection::keys),
            "HashMap$Values" | "LinkedHashMap$LinkedValues" | "TreeMap$Values" => outer().map(Collection::values),
            "HashMap$EntrySet" | "LinkedHashMap$LinkedEntrySet" | "TreeMap$EntrySet" => outer(),
            "ConcurrentHashMap$ValuesView" => inner("map").map(Collection::values),
            "Properties" | "ConcurrentHashMap$EntrySetView" => inner("map"),
            "CopyOnWriteArraySet" => inner("al"),
            "Collections$UnmodifiableCollection" | "Collections$SynchronizedCollection" => inner("c"),
            "Collections$UnmodifiableMap" | "Collections$SynchronizedMap" => inner("m"),
            "ArrayList$SubList" | "AbstractList$SubList" | "ImmutableCollections$SubList" => {
                inner("root").map(|root| {
                    Collection::list(self.count("size"), root.items.skip(self.count("offset")).map(|item| item.value))
                })
            }
            _ => return None,
        })
    }

    fn link(self, object: Ref, name: &str) -> Ref {
        if object.is_null() { object } else { self.m.get(object, name) }
    }

    fn reference(self, name: &str) -> Ref {
        self.link(self.object, name)
    }

    fn count(self, name: &str) -> usize {
        self.m.get::<i32>(self.object, name).try_into().unwrap_or(0)
    }

    /// The components of the array in a field.
    fn cells(self, name: &str) -> impl Iterator<Item = Cell> + Clone + use<> {
        components(self.m, self.reference(name))
    }

    /// The objects in the array in a field.
    fn references(self, name: &str) -> impl Iterator<Item = Ref> + use<'m> {
        self.cells(name).filter_map(move |cell| Ref::from_value(cell.value(self.m))).filter(|object| !object.is_null())
    }

    fn ring(self, name: &str, start: usize, size: usize) -> Collection<'m> {
        Collection::list(size, self.cells(name).skip(start).chain(self.cells(name)))
    }

    /// The nodes that are linked by a field. A race can make a cycle of them, but there are no more than objects.
    fn chain(self, first: Ref, link: &'static str) -> impl Iterator<Item = Ref> + Clone + use<'m> {
        let nodes = successors(Some(first), move |&node| Some(self.link(node, link)));
        nodes.take_while(|node| !node.is_null()).take(self.m.heap.last_identity() as usize)
    }

    /// The nodes of a hash table. Those of a bucket are a chain, even where they are also a tree.
    fn buckets(self) -> impl Iterator<Item = Ref> + use<'m> {
        self.references("table").flat_map(move |bucket| {
            let is_bin = self.m.is_a(bucket, "java/util/concurrent/ConcurrentHashMap$TreeBin");
            self.chain(if is_bin { self.link(bucket, "first") } else { bucket }, "next")
        })
    }

    /// The nodes of a binary tree, from left to right.
    fn tree(self) -> impl Iterator<Item = Ref> + use<'m> {
        let mut path = Vec::from_iter(self.chain(self.reference("root"), "left"));
        from_fn(move || path.pop().inspect(|&node| path.extend(self.chain(self.link(node, "right"), "left"))))
    }
}
