//! Comparing what two machines hold after a run.

use super::input::show_number;
use crate::names::{simple_name, split_member};
use crate::version::{Version, text};
use jvmspec_model::machine::*;
use rustc_hash::FxHashMap;

/// The most objects and components that are compared from one root, and how deep.
const MOST_VISITS: u32 = 20_000;
const DEEPEST: u32 = 100;

/// The packages and classes whose objects belong to the machine, and not to the program.
const OPAQUE: [&str; 9] = [
    "java/lang/Thread",
    "java/lang/Module",
    "java/lang/invoke/",
    "java/lang/ref",
    "java/io/PrintStream",
    "java/security/",
    "java/util/concurrent/locks/",
    "jdk/",
    "sun/",
];

/// A value of `kind` in a few words. It says nothing that a harmless change to the code could change.
pub fn show(version: &Version, m: &Machine, kind: Kind, value: Value) -> String {
    let Some(object) = value.reference().filter(|it| !it.is_null()) else { return show_number(kind, value) };
    let class = m.heap.class_of(object);
    let name = || simple_name(&version.names.descriptor(&text(&m.descriptor_of(class))));
    let boxed = Kind::ALL[1..9].iter().find(|&&kind| m.class(class).name() == box_class(kind));
    match m.class(class) {
        c if c.name() == "java/lang/String" => format!("{:?}", m.string(object)),
        c if c.name() == "java/lang/Class" && !m.class(m.mirrored(object)).hidden => {
            format!("{}.class", simple_name(&version.names.descriptor(&text(&m.descriptor_of(m.mirrored(object))))))
        }
        _ if let Some(&kind) = boxed => {
            format!("({}) {}", name(), show_number(kind, m.library().get(m, object, Part::Boxed)))
        }
        c if c.hidden => "<a lambda>".into(),
        c if c.component.is_some() => format!("<{} of length {}>", name(), m.heap.length(object)),
        _ => format!("<a {}>", name()),
    }
}

/// Where two values differ, as the way there from a root, and what each machine has there.
pub type Mismatch = (String, [String; 2]);

/// Compares the objects that can be reached from roots in two machines.
pub struct Walk<'a> {
    pub versions: &'a [Version; 2],
    pub machines: [&'a Machine; 2],
    /// For each machine, the number that each object has been given.
    pub seen: [FxHashMap<Ref, usize>; 2],
    pub visits: u32,
    /// The visits from all roots.
    pub all_visits: &'a std::cell::Cell<u64>,
}

impl Walk<'_> {
    pub fn root(&mut self, kind: Kind, values: [Value; 2]) -> Option<Mismatch> {
        self.visits = 0;
        let found = self.values(kind, values, 0);
        self.all_visits.update(|all| all + u64::from(self.visits));
        found
    }

    fn values(&mut self, kind: Kind, values: [Value; 2], depth: u32) -> Option<Mismatch> {
        self.visits += 1;
        let is_plain = kind != Kind::Reference || values[0].bits() == 0;
        if is_plain && values[0] == values[1] || self.visits > MOST_VISITS || depth > DEEPEST {
            return None;
        }
        let [a, b] = [0, 1].map(|side| show(&self.versions[side], self.machines[side], kind, values[side]));
        if a != b && ![&a, &b].iter().any(|it| *it == "<a lambda>") {
            return Some((String::new(), [a, b]));
        }
        let objects = [values[0].reference()?, values[1].reference()?];
        let m = self.machines[0];
        let name = &m.class(m.heap.class_of(objects[0])).name;
        let is_opaque =
            OPAQUE.iter().any(|it| name.starts_with(it.as_bytes())) || m.is_a(objects[0], "java/lang/ClassLoader");
        if a != b || !a.starts_with('<') || a == "<a lambda>" || is_opaque {
            return None;
        }
        match [0, 1].map(|side| self.seen[side].get(&objects[side]).copied()) {
            [None, None] => {}
            [first, second] if first == second => return None,
            _ if m.class(m.heap.class_of(objects[0])).loader == LoaderId::BOOT && !name.starts_with(b"[") => {
                return None;
            }
            seen => {
                let which = |it: Option<usize>| {
                    it.map_or(format!("another {a}"), |n| format!("{a} that is object {} too", n + 1))
                };
                return Some((String::new(), seen.map(which)));
            }
        }
        let number = self.seen[0].len();
        self.seen.iter_mut().zip(objects).for_each(|(seen, object)| _ = seen.insert(object, number));
        if name.starts_with(b"[") { self.components(objects, depth) } else { self.fields(objects, depth) }
    }

    fn components(&mut self, arrays: [Ref; 2], depth: u32) -> Option<Mismatch> {
        let (machines, kind) = (self.machines, self.machines[0].heap.component_kind(arrays[0]));
        (0..(machines[0].heap.length(arrays[0]) as u32).min(MOST_VISITS)).find_map(|index| {
            let values = [0, 1].map(|side| machines[side].read(Location::Component(arrays[side], index)));
            self.values(kind, values, depth + 1).map(|(way, shown)| (format!("[{index}]{way}"), shown))
        })
    }

    /// Only fields that both versions have count. Those of `Throwable` hold its message and stack trace.
    fn fields(&mut self, objects: [Ref; 2], depth: u32) -> Option<Mismatch> {
        let (machines, versions) = (self.machines, self.versions);
        let name = |side: usize, field: Field| versions[side].field_name(machines[side], field);
        let [before, after] = [0, 1].map(|side| {
            let m = machines[side];
            let classes = m.ancestry(m.heap.class_of(objects[side])).map(|class| m.class(class));
            let fields = classes.filter(|class| class.name() != "java/lang/Throwable").flat_map(|class| &class.fields);
            Vec::from_iter(fields.filter(|it| !it.flags.is_static()).copied())
        });
        // The JDK is the same for both, and its fields need no names to be paired.
        let is_library = machines[0].class(machines[0].heap.class_of(objects[0])).loader == LoaderId::BOOT
            && machines[1].class(machines[1].heap.class_of(objects[1])).name
                == machines[0].class(machines[0].heap.class_of(objects[0])).name;
        let names = Vec::from_iter(after.iter().filter(|_| !is_library).map(|&field| name(1, field)));
        before.iter().enumerate().find_map(|(place, &field)| {
            let own = (!is_library).then(|| name(0, field));
            let other = *after.get(own.map_or(Some(place), |own| names.iter().position(|it| *it == own))?)?;
            let values = [machines[0].get_field(objects[0], field), machines[1].get_field(objects[1], other)];
            let found = self.values(field.kind, values, depth + 1);
            found.map(|(way, shown)| (format!(".{}{way}", split_member(&name(0, field)).1), shown))
        })
    }
}
