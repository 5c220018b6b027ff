//! Whether a position holds together: every number stands for something that is there. What takes a class file to tell is
//! left to the model.

use super::*;
use anyhow::{Context, Result, ensure};
use std::any::Any;

const PAGE: u64 = 4096;

/// The bytes of a header, and the unit of addresses.
const UNIT: u64 = 16;

/// More than any heap or method area has.
const MAX_HEAP: u64 = 64 << 30;
const MAX_LINKS: u32 = 1 << 30;

/// The bytes of a value, by the number of its [`Kind`]. That is also the number of a primitive type's class.
const SIZES: [u64; 10] = [0, 1, 2, 4, 8, 1, 2, 4, 8, 4];
const REFERENCE: u32 = Kind::Reference as u32;

impl Position {
    pub fn check(&self) -> Result<()> {
        let steps = |vm: &Vm| vm.state.as_ref().map(|state| state.steps);
        ensure!(steps(&self.first) <= steps(&self.vm), "its first state comes after its last");
        [&self.vm, &self.first].into_iter().try_for_each(Vm::check)
    }
}

impl Vm {
    fn check(&self) -> Result<()> {
        let (m, platform) = (self.state.as_ref().context("it has no state")?, &self.platform);
        let classes = m.method_area.check()?;
        let objects = m.heap.objects.check(&classes)?;
        let mut names = Names { m, classes, objects, fault: None };
        m.drive(&mut names);
        (platform.main_class, platform.system_group).drive(&mut names);
        platform.class_attributes.drive(&mut names);
        ensure!(names.fault.is_none(), "it names {} that it lacks", names.fault.unwrap_or_default());
        m.check_threads()?;
        m.check_loaders()
    }
}

impl Machine {
    /// A loader knows each class by its own name. The start-up leaves its first stage only once `Class` is loaded.
    fn check_loaders(&self) -> Result<()> {
        let MethodArea { loaders, classes, .. } = &self.method_area;
        let is_named =
            |(name, id): (&Bytes, &ClassId)| classes[id.0 as usize].as_ref().is_some_and(|it| it.name == *name);
        ensure!(loaders.iter().flat_map(|loader| &loader.classes).all(is_named), "a class is under another name");
        let has_begun = matches!(&self.thread.frames[0], Activation::Native(frame) if frame.stage > 0);
        let has_first = loaders[0].classes.contains_key(&Bytes("java/lang/Class".into()));
        ensure!(has_first || !has_begun || self.ending.is_some(), "it has started without its first classes");
        Ok(())
    }

    fn check_threads(&self) -> Result<()> {
        let Scheduler { others, awake, deadlines, .. } = &self.scheduler;
        let exists = |id: &ThreadId| *id == self.thread.id || others.contains_key(id);
        let mut listed =
            awake.values().chain(self.wait_sets.values()).flatten().chain(deadlines.iter().map(|it| &it.1));
        let is_filed = others.iter().all(|(id, thread)| *id == thread.id && *id != self.thread.id);
        ensure!(listed.all(exists) && is_filed && awake.contains_key(&0), "its threads are not those that it lists");
        for Thread { frames, locks, .. } in others.values().chain([&self.thread]) {
            let has_base = matches!(frames.first(), Some(Activation::Native(frame)) if frame.method.0 == 0);
            ensure!(
                has_base && locks.iter().all(|lock| (lock.depth as usize) < frames.len()),
                "a thread lacks a frame"
            );
        }
        Ok(())
    }
}

impl MethodArea {
    /// Gives the classes. Each comes after those that it is made of, so no hierarchy has a cycle.
    fn check(&self) -> Result<Vec<&Class>> {
        let classes: Vec<_> = self.classes.iter().flatten().collect();
        let is_whole = classes.len() == self.classes.len() && classes.len() == self.states.len();
        let has_first = classes.len() >= REFERENCE as usize && self.methods.len() >= 2 && self.modules.len() >= 2;
        ensure!(is_whole && has_first && !self.loaders.is_empty() && !self.globals.is_empty(), "a table is cut short");
        ensure!(
            self.links_end <= MAX_LINKS && self.links.iter().all(|link| link.0 < self.links_end),
            "a constant is in no pool"
        );
        ensure!(self.holders.iter().all(|held| (held.0 as usize) < self.globals.len()), "a variable is missing");
        for (number, class) in (0..).zip(&classes) {
            let mut parts =
                class.superclass.iter().chain(&class.interfaces).chain(&class.superinterfaces).chain(&class.component);
            let fits =
                |offset: u32, size: u64| offset >= UNIT as u32 && u64::from(offset) + size <= class.fields_end.into();
            let is_placed = |(index, field): (usize, &Field)| {
                let (is_static, size) = (field.flags & 0x0008 != 0, SIZES[field.kind as usize]);
                let has_room =
                    if is_static { (field.offset as usize) < self.globals.len() } else { fits(field.offset, size) };
                has_room && size > 0 && field.class.0 == number && usize::from(field.index) == index
            };
            let mut references =
                class.reference_offsets.iter().chain(class.referent.iter().map(|referent| &referent.1));
            ensure!(
                parts.all(|part| part.0 < number)
                    && class.fields.iter().enumerate().all(is_placed)
                    && references.all(|&offset| fits(offset, 4))
                    && class.pool.end <= self.links_end,
                "the class {:?} does not hold together",
                class.name.0
            );
        }
        Ok(classes)
    }
}

impl Objects {
    /// Gives the objects, in order. They lie one after another from address 16. Each starts with four words: its class
    /// times 16 plus the kind of its components, its length, its identity and the owner of its monitor.
    fn check(&self, classes: &[&Class]) -> Result<Vec<Ref>> {
        let is_page =
            |(number, page): &(u32, Bytes)| u64::from(*number) * PAGE <= self.end + PAGE && page.0.len() as u64 == PAGE;
        ensure!((UNIT..=MAX_HEAP).contains(&self.end) && self.memory.iter().all(is_page), "a page is outside the heap");
        let pages: Map<u64, &[u8]> = self.memory.iter().map(|(number, page)| ((*number).into(), &page.0[..])).collect();
        let word = |address: u64| {
            let bytes = pages.get(&(address / PAGE)).and_then(|page| page[(address % PAGE) as usize..].first_chunk());
            bytes.map_or(0, |&bytes| u32::from_le_bytes(bytes))
        };
        let (mut objects, mut references, mut address) = (vec![Ref(0)], Vec::new(), UNIT);
        while address < self.end {
            let (header, length) = (word(address), u64::from(word(address + 4)));
            let class = classes.get(header as usize >> 4).filter(|_| header >> 4 >= REFERENCE);
            let kind = class.map(|class| class.component.map_or(0, |component| component.0.min(REFERENCE)));
            let class = class.filter(|_| kind == Some(header & 15)).context("an object has no class")?;
            let size =
                if header & 15 == 0 { class.fields_end.into() } else { UNIT + length * SIZES[header as usize & 15] };
            ensure!(address + size <= self.end, "an object lies outside the heap");
            ensure!(class.name.0 != "java/lang/Class" || length < classes.len() as u64, "a Class object has no class");
            let components = (0..if header & 15 == REFERENCE { length } else { 0 }).map(|index| UNIT + 4 * index);
            let offsets = class.reference_offsets.iter().map(|&offset| offset.into()).chain(components);
            references.extend(offsets.map(|offset| Ref(word(address + offset))).filter(|object| object.0 != 0));
            objects.push(Ref((address / UNIT) as u32));
            address += size.max(UNIT).next_multiple_of(UNIT);
        }
        let is_object = |object| objects.binary_search(object).is_ok();
        ensure!(address == self.end && word(0) == 0 && references.iter().all(is_object), "a field refers to no object");
        Ok(objects)
    }
}

/// Looks up every number that it is shown.
struct Names<'a> {
    m: &'a Machine,
    classes: Vec<&'a Class>,
    objects: Vec<Ref>,
    fault: Option<&'static str>,
}

impl Names<'_> {
    fn require<T: Any>(&mut self, item: &dyn Any, what: &'static str, exists: impl Fn(&Self, &T) -> bool) {
        if item.downcast_ref().is_some_and(|item| !exists(self, item)) {
            self.fault = Some(what);
        }
    }

    fn has_file(&self, class: ClassId) -> bool {
        self.classes.get(class.0 as usize).is_some_and(|class| class.file.is_some())
    }
}

impl Visitor for Names<'_> {
    fn visit(&mut self, item: &dyn Any, event: derive_visitor::Event) {
        let (derive_visitor::Event::Enter, area) = (event, &self.m.method_area) else { return };
        let below = |number: u32, count: usize| (number as usize) < count;
        self.require(item, "a class", |_, id: &ClassId| below(id.0, area.classes.len()));
        self.require(item, "a method", |_, id: &MethodId| below(id.0, area.methods.len()));
        self.require(item, "a method", |_, callee: &Callee| callee.method.0 >= 2);
        self.require(item, "a class loader", |_, id: &LoaderId| below(id.0, area.loaders.len()));
        self.require(item, "a module", |_, id: &ModuleId| below(id.0, area.modules.len()));
        self.require(item, "a variable", |_, id: &Global| below(id.0, area.globals.len()));
        self.require(item, "a thread", |it, id: &ThreadId| *id <= it.m.scheduler.newest);
        self.require(item, "an object", |it, object: &Ref| it.objects.binary_search(object).is_ok());
        self.require(item, "a field", |it, field: &Field| {
            it.classes.get(field.class.0 as usize).and_then(|class| class.fields.get(usize::from(field.index)))
                == Some(field)
        });
        self.require(item, "a class file", |it, task: &Task| match *task {
            Task::Link(class, _) | Task::Resolve(class, _) | Task::ResolveCatchType(class, _) => it.has_file(class),
            Task::ResolveCallSite((method, _), _) => method.0 >= 2,
            _ => true,
        });
    }
}
