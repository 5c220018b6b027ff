//! What a native method works with.

use crate::host::Host;
use crate::jdk::memory::{Access, BadAccess};
use crate::jdk::{Jdk, Platform};
use crate::model::classfile::mutf8;
use crate::model::linking::{initialize, load, select_for_object};
use crate::model::machine::*;
use std::ops::{Deref, DerefMut};

/// The machine, the binding's own state and the world. It dereferences to the [`Machine`].
///
/// No collection happens while a native runs, so it may hold references. Across stages it [keeps](Machine::keep) them.
pub struct Call<'a> {
    /// The machine.
    pub m: &'a mut Machine,
    /// The binding's state.
    pub platform: &'a mut Platform,
    /// The world.
    pub host: &'a mut dyn Host,
    /// The JDK.
    pub jdk: &'a Jdk,
}

impl Deref for Call<'_> {
    type Target = Machine;

    #[inline(always)]
    fn deref(&self) -> &Machine {
        self.m
    }
}

impl DerefMut for Call<'_> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut Machine {
        self.m
    }
}

impl Call<'_> {
    /// The kind of result that the current native method has.
    pub fn result_kind(&self) -> Kind {
        self.method(self.thread.frames.top().method()).returns
    }

    /// A class of the bootstrap class loader, initialized.
    pub fn library_class(&mut self, name: &str) -> Attempt<ClassId> {
        let class = load(self.m, LoaderId::BOOT, name.as_bytes())?;
        initialize(self.m, class).map(|()| class)
    }

    /// A method that a library class declares, by its name, which may be followed by its descriptor.
    pub fn library_method(&mut self, class: &str, method: &str) -> Attempt<MethodId> {
        let (id, (name, descriptor)) =
            (self.library_class(class)?, method.split_at(method.find('(').unwrap_or(method.len())));
        let found =
            self.class(id).methods_named(name.as_bytes()).find(|found| descriptor.is_empty() || found.1 == descriptor);
        found.map_or_else(|| unsupported(format!("a JDK without {class}.{method}")), |found| Ok(found.0))
    }

    /// Stops to invoke a static method of the library.
    pub fn call_static<T>(&mut self, class: &str, method: &str, arguments: &[Value]) -> Attempt<T> {
        Abrupt::Call(self.library_method(class, method)?, arguments.to_vec()).into()
    }

    /// Stops to invoke on `object` whatever overrides a method of the library.
    pub fn call_virtual<T>(
        &mut self,
        object: Ref,
        class: &str,
        name: &str,
        descriptor: &str,
        arguments: &[Value],
    ) -> Attempt<T> {
        let method = self.library_method(class, &format!("{name}{descriptor}"))?;
        Abrupt::Call(select_for_object(self.m, object, method)?, [&[object.into()], arguments].concat()).into()
    }

    /// Stops to construct an instance of a library class, which the next stage finds [kept](Machine::kept).
    pub fn construct<T>(&mut self, class: &str, descriptor: &str, arguments: &[Value]) -> Attempt<T> {
        let constructor = self.library_method(class, &format!("<init>{descriptor}"))?;
        let object = self.m.new_instance(self.m.method(constructor).class);
        self.keep(object);
        Abrupt::Call(constructor, [&[object.into()], arguments].concat()).into()
    }

    /// An instance of a library class on which no constructor has run, with these fields set.
    pub fn new_object(&mut self, class: &str, fields: &[(&str, Value)]) -> Attempt<Ref> {
        let class = self.library_class(class)?;
        let object = self.new_instance(class);
        for &(name, value) in fields {
            self.field_named(class, name).into_iter().for_each(|field| self.set_field(object, field, value));
        }
        Ok(object)
    }

    /// A new array of a library class.
    pub fn new_objects(&mut self, class: &str, objects: &[Ref]) -> Attempt<Ref> {
        let class = load(self.m, LoaderId::BOOT, class.as_bytes())?;
        Ok(self.new_array_of(class, objects))
    }

    /// A new `String[]`.
    pub fn new_strings(&mut self, texts: &[impl AsRef<str>]) -> Attempt<Ref> {
        let strings: Vec<Ref> = texts.iter().map(|text| self.m.new_string(text.as_ref())).collect();
        self.new_objects("java/lang/String", &strings)
    }

    /// A new `Class[]`.
    pub fn new_classes(&mut self, classes: &[ClassId]) -> Ref {
        let mirrors: Vec<Ref> = classes.iter().map(|&class| self.m.mirror(class)).collect();
        let any_mirror = self.mirror(ClassId::OBJECT);
        self.m.new_array_of(self.m.heap.class_of(any_mirror), &mirrors)
    }

    /// A new `String` for text of a class file, or `null`.
    pub fn new_text(&mut self, text: Option<&[u8]>) -> Ref {
        text.map_or(Ref::NULL, |text| self.new_utf16(&mutf8::to_utf16(text)))
    }

    /// The text of a `String` as a class file would hold it.
    pub fn mutf8(&self, string: Ref) -> Vec<u8> {
        mutf8::from_utf16(&self.utf16(string)).into()
    }

    /// A class or package name with dots, in internal form.
    pub fn internal_name(&self, string: Ref) -> Vec<u8> {
        self.mutf8(string).into_iter().map(|c| if c == b'.' { b'/' } else { c }).collect()
    }

    /// Checks that `count` components from `offset` on lie in `array`.
    pub fn check_range(&self, array: Ref, offset: i32, count: i32) -> Attempt<()> {
        let fits = offset >= 0 && count >= 0 && offset as usize + count as usize <= self.heap.length(array);
        if fits { Ok(()) } else { Exception::new(Fault::IndexOutOfBoundsException).raise() }
    }

    /// `count` bytes of a `byte[]`, from `offset` on.
    pub fn byte_range(&self, array: Ref, offset: i32, count: i32) -> Attempt<Vec<u8>> {
        self.check_range(array, offset, count)?;
        let mut bytes = vec![0; count as usize];
        self.heap.read(array, HEADER + offset as usize, &mut bytes);
        Ok(bytes)
    }

    /// The object that is kept with `class` under `name`, or `null`.
    pub fn attached(&self, class: ClassId, name: &str) -> Ref {
        self.platform.class_attributes.get(&(class, name.into())).map_or(Ref::NULL, |&global| self.global(global))
    }

    /// Keeps `object` with `class` under `name`, as long as `holder` is reachable.
    pub fn attach(&mut self, class: ClassId, name: &str, holder: Holder, object: Ref) {
        let (m, all) = (&mut *self.m, &mut self.platform.class_attributes);
        let global = m.hold(holder, object);
        all.insert((class, name.into()), global).into_iter().for_each(|earlier| m.set_global(earlier, Ref::NULL));
        if all.len().is_power_of_two() {
            all.retain(|_, global| !m.global(*global).is_null());
        }
    }

    /// Memory outside the heap.
    pub fn memory(&mut self) -> Access<'_> {
        self.platform.memory.with(self.host, &self.jdk.image)
    }

    /// The monotonic clock, in nanoseconds.
    pub fn now(&mut self) -> u64 {
        self.platform.script.now().unwrap_or_else(|| self.host.now(self.m.steps))
    }

    /// How many processors the program may use.
    pub fn processors(&mut self) -> u32 {
        self.platform.script.processors.unwrap_or_else(|| self.host.facts().processors)
    }

    /// The nanoseconds since 1970.
    pub fn wall_clock(&mut self) -> u64 {
        self.platform.script.wall_clock().unwrap_or_else(|| self.host.wall_clock(self.m.steps))
    }

    /// The hash code that `Object.hashCode` gives.
    pub fn identity_hash(&mut self, object: Ref) -> i32 {
        let scripted = self.platform.script.hash(self.m.heap.identity(object), self.m.thread.id);
        scripted.unwrap_or_else(|| self.heap.identity_hash(object))
    }

    /// Lets other threads run for `nanos`, and then runs this native again at the same stage.
    pub fn retry_after<T>(&mut self, nanos: u64) -> Attempt<T> {
        let deadline = self.now().saturating_add(nanos);
        self.m.set_activity(self.m.thread.id, Activity::Sleeping(deadline));
        Abrupt::Suspend.into()
    }
}

impl From<BadAccess> for Box<Abrupt> {
    fn from(access: BadAccess) -> Self {
        Box::new(match access {
            BadAccess::File(_) => Abrupt::Raise(
                Exception::new(Fault::InternalError).saying("a fault occurred in an unsafe memory access operation"),
            ),
            _ => Abrupt::End(Ending::Stuck(access.to_string())),
        })
    }
}
