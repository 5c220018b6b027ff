//! The method area: per-class structures that all threads share.
//!
//! JVMS §2.5.4

use super::storage::{Cache, Map, Memo, Sparse, Table};
use super::*;
use crate::classfile::{AccessFlags, Bytecode, ClassFile, Code, Instruction, MethodInfo};
use bstr::BStr;

/// Every class, with all that has happened to it.
///
/// JVMS §2.5.4
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct MethodArea {
    pub(crate) classes: Table<Option<Arc<Class>>, 32>,
    pub(crate) states: Table<ClassState, 32>,
    pub(crate) methods: Table<Method, 128>,
    /// The run-time constant pools, one after another (§2.5.5).
    pub(crate) links: Sparse<Link, 512>,
    pub(crate) links_end: u32,
    /// How each `invokedynamic` instruction was resolved.
    pub(crate) call_sites: Map<CallSite, Link>,
    pub(super) globals: Table<Value, 64>,
    /// What each of those is unloaded with (JLS §12.7).
    pub(super) holders: Sparse<Holder, 256>,
    /// How often a class has been redefined. Code that was derived from a method is out of date when this changes.
    pub redefinitions: u32,
    /// The class loaders (§5.3).
    pub loaders: Table<Loader, 4>,
    /// The run-time modules (§5.3.6).
    pub modules: Table<Module, 4>,
    /// For each name, the sets of loaders that must agree on it (§5.3.4).
    pub(crate) constraints: Map<Name, Vec<Constraint>>,
    /// The interned strings (§5.1).
    pub(crate) strings: Map<std::sync::Arc<[u16]>, Global>,
    /// The strings that only the program has interned. These are kept no longer than something else refers to them.
    pub(crate) weak_strings: Map<std::sync::Arc<[u16]>, Ref>,
    /// The instructions of the methods that have run, so that each is decoded once.
    pub(crate) decoded: Cache<Sparse<Option<Arc<Bytecode>>, 128>>,
    /// The methods that have been selected, by class and resolved method, so that each is searched for once.
    pub(crate) selections: Cache<Memo>,
}

/// What changes about a class.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct ClassState {
    /// How far it has come.
    pub status: Status,
    /// Its `Class` object, once that is needed.
    pub mirror: Global,
    /// Its nest host, once that is determined (§5.4.4).
    pub nest_host: Option<ClassId>,
    /// The class of arrays of it, once that is created.
    pub array: Option<ClassId>,
}

/// How far a class has come.
///
/// JVMS §5.4, JVMS §5.5
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Status {
    /// It has been derived from its class file, and its code has not been verified.
    #[default]
    Loaded,
    /// Linking failed with this error, and always will.
    Unlinkable(Global),
    /// It has been verified, and its static fields have their default values.
    Linked,
    /// One thread is initializing it, and may already use it. Any other waits.
    BeingInitialized(ThreadId),
    /// Any thread may use it.
    Initialized,
    /// Initialization failed with this exception, in the thread of this name.
    Erroneous(Global, Global),
}

/// A variable of the method area: a static field, or a reference that the machine keeps.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Global(pub u32);

impl Global {
    /// The variable that always holds `null`.
    pub const NULL: Global = Global(0);
}

/// An entry of a run-time constant pool. Floating-point numbers are kept as their bits.
///
/// JVMS §2.5.5, JVMS §5.1
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Link {
    #[default]
    Unresolved,
    /// Resolution failed with this error, and always will.
    Failed(Global),
    Class(ClassId),
    Field(Field),
    Method(Callee),
    Int(i32),
    Float(u32),
    Long(i64),
    Double(u64),
    /// A string, method type, method handle or dynamically-computed reference.
    Object(Global),
}

/// A resolved reference to a method or call site.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Callee {
    /// The resolved method. For a call site, and for most signature polymorphic methods, it is a static method that
    /// the class library made to do the call.
    pub method: MethodId,
    /// The class or interface that the reference names.
    pub named: ClassId,
    /// A last argument that a method made by the class library needs.
    pub appendix: Global,
    /// The slots that the arguments fill, with the receiver and without the appendix.
    pub arguments: u16,
    /// The kind of the result.
    pub returns: Kind,
    /// The role of the resolved method.
    pub role: Role,
    /// Whether the resolved method is static.
    pub is_static: bool,
    /// Whether the reference names an interface.
    pub of_interface: bool,
}

/// Loaders that must all mean one class by some name, and that class once one of them has loaded it.
///
/// JVMS §5.3.4
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Constraint {
    pub loaders: im::OrdSet<LoaderId>,
    pub class: Option<ClassId>,
}

impl MethodArea {
    #[inline]
    pub(super) fn class(&self, class: ClassId) -> &Arc<Class> {
        self.classes.get(class.0).as_ref().expect("the class is of this state")
    }

    /// A method area with the bootstrap class loader, its two first modules and the primitive types.
    pub(super) fn new() -> MethodArea {
        let mut area = MethodArea::default();
        area.globals.push(Ref::NULL.into());
        area.methods.push(Method::default());
        area.methods.push(Method::default());
        area.loaders.push(Loader { built_in: true, ..Loader::default() });
        area.modules.push(Module { reads: Modules { all: true, ..Modules::default() }, ..Module::default() });
        area.modules.push(Module { name: Some(b"java.base"[..].into()), ..Module::default() });
        for kind in &Kind::ALL[..Kind::Reference as usize] {
            let class = Class { name: kind.name().as_bytes().into(), module: ModuleId::BASE, ..Class::default() };
            area.add_class(Class { flags: AccessFlags(UNDECLARED_FLAGS | 1), ..class }, Status::Initialized);
        }
        area
    }

    /// The value in `global`.
    #[inline]
    pub fn global(&self, global: Global) -> Value {
        *self.globals.get(global.0)
    }

    /// Puts `value` in `global`.
    #[inline]
    pub fn set_global(&mut self, global: Global, value: Value) {
        self.globals.update(global.0, |variable| *variable = value);
    }

    /// How many classes there are, which is also the number of the next.
    pub fn class_count(&self) -> u32 {
        self.classes.count()
    }

    /// What has happened to each class.
    pub fn states(&self) -> &Table<ClassState, 32> {
        &self.states
    }

    /// All [`Global`] variables.
    pub fn globals(&self) -> &Table<Value, 64> {
        &self.globals
    }

    pub(crate) fn add_class(&mut self, class: Class, status: Status) -> ClassId {
        self.states.push(ClassState { status, ..ClassState::default() });
        ClassId(self.classes.push(Some(Arc::new(class))))
    }

    /// Replaces every reference in a static field or other global variable.
    pub(super) fn forward(&mut self, forward: &mut impl FnMut(Ref) -> Ref) {
        for global in (0..self.globals.count()).map(Global) {
            let moved = self.global(global).moved(forward);
            if moved != self.global(global) {
                self.set_global(global, moved);
            }
        }
    }

    /// Replaces each string that only the program has interned, and forgets those that are gone.
    pub(super) fn forward_weak_strings(&mut self, forward: impl Fn(Ref) -> Ref) {
        let moved = self.weak_strings.iter().filter(|&(_, &string)| forward(string) != string);
        for (units, string) in moved.map(|(units, &string)| (units.clone(), forward(string))).collect::<Vec<_>>() {
            _ = if string.is_null() {
                self.weak_strings.remove(&units)
            } else {
                self.weak_strings.insert(units, string)
            };
        }
    }
}

/// Array classes and primitive types are `abstract` and `final`.
const UNDECLARED_FLAGS: u16 = 0x0410;

impl Machine {
    /// What never changes about `class`.
    #[inline]
    pub fn class(&self, class: ClassId) -> &Arc<Class> {
        self.method_area.class(class)
    }

    /// All classes, in the order of their creation.
    pub fn classes(&self) -> impl Iterator<Item = ClassId> + use<> {
        (0..self.method_area.class_count()).map(ClassId)
    }

    /// What has happened to `class`.
    #[inline]
    pub fn class_state(&self, class: ClassId) -> &ClassState {
        self.method_area.states.get(class.0)
    }

    /// Records something that has happened to `class`.
    pub fn update_class(&mut self, class: ClassId, change: impl FnOnce(&mut ClassState)) {
        self.method_area.states.update(class.0, change);
    }

    /// How far `class` has come.
    #[inline]
    pub fn status(&self, class: ClassId) -> Status {
        self.class_state(class).status
    }

    pub(crate) fn set_status(&mut self, class: ClassId, status: Status) {
        self.update_class(class, |state| state.status = status);
    }

    /// `class` and its superclasses, from it up to `Object`.
    pub fn ancestry(&self, class: ClassId) -> impl Iterator<Item = ClassId> + use<'_> {
        std::iter::successors(Some(class), |&class| self.class(class).superclass)
    }

    /// The class of arrays whose components are of type `component`. It is created when first needed, and has the
    /// defining loader and the accessibility of its component type.
    ///
    /// JVMS §5.3.3, JLS §10.8
    pub fn array_class(&mut self, component: ClassId) -> ClassId {
        self.class_state(component).array.unwrap_or_else(|| self.create_array_class(component))
    }

    fn create_array_class(&mut self, component: ClassId) -> ClassId {
        let name = [b"[", &self.descriptor_of(component)[..]].concat().into();
        let Class { loader, module, flags, hidden, .. } = **self.class(component);
        let interfaces: Vec<ClassId> = ARRAY_INTERFACES.iter().filter_map(|name| self.boot_class(name)).collect();
        let (flags, superclass) = (AccessFlags(UNDECLARED_FLAGS | flags.0 & 1), Some(ClassId::OBJECT));
        let class = Class { name, loader, module, flags, hidden, superclass, ..Class::default() };
        let class = Class { component: Some(component), superinterfaces: interfaces.clone(), interfaces, ..class };
        let array = self.method_area.add_class(class, Status::Initialized);
        self.update_class(component, |state| state.array = Some(array));
        array
    }

    /// The innermost component type of an array class, and otherwise `class` itself.
    pub fn element_type(&self, class: ClassId) -> ClassId {
        std::iter::successors(Some(class), |&class| self.class(class).component).last().unwrap_or(class)
    }

    /// The field descriptor that stands for `class`.
    pub fn descriptor_of(&self, class: ClassId) -> Vec<u8> {
        match (class.kind(), self.class(class)) {
            (Kind::Reference, array) if array.component.is_some() => array.name.to_vec(),
            (Kind::Reference, class) => [b"L", &class.name[..], b";"].concat(),
            (primitive, _) => vec![primitive.letter()],
        }
    }

    /// The class file of `class`, which must have one: it declares a member or has a constant pool.
    pub fn file(&self, class: ClassId) -> &Arc<ClassFile> {
        self.class(class).file.as_ref().expect("only a class that has a class file has members")
    }

    /// What is known of `method`.
    #[inline]
    pub fn method(&self, method: MethodId) -> &Method {
        self.method_area.methods.get(method.0)
    }

    /// The declaration of `method`, with the class file that holds it.
    pub fn declaration(&self, method: MethodId) -> (&ClassFile, &MethodInfo) {
        let Method { class, index, .. } = *self.method(method);
        (self.file(class), &self.file(class).methods[usize::from(index)])
    }

    /// The name and descriptor of `method`.
    pub fn signature(&self, method: MethodId) -> (&BStr, &BStr) {
        let (file, info) = self.declaration(method);
        (file.utf8(info.name_index), file.utf8(info.descriptor_index))
    }

    /// The name and descriptor of `field`.
    pub fn field_signature(&self, field: Field) -> (&BStr, &BStr) {
        let file = self.file(field.class);
        let info = &file.fields[usize::from(field.index)];
        (file.utf8(info.name_index), file.utf8(info.descriptor_index))
    }

    /// The `Code` attribute of `method`, if it has one.
    pub fn code(&self, method: MethodId) -> Option<&Code> {
        if self.method(method).has_code { self.declaration(method).1.code.as_ref() } else { None }
    }

    /// The instructions of `method`, if it has any.
    pub fn bytecode(&self, method: MethodId) -> Option<Arc<Bytecode>> {
        let decode = || Some(Arc::new(Bytecode::decode(self.declaration(method).0.slice(self.code(method)?.code))));
        self.decoded(method).cloned().or_else(|| self.code(method).and_then(|_| decode()))
    }

    /// The same, if the method has run.
    #[inline]
    pub(crate) fn decoded(&self, method: MethodId) -> Option<&Arc<Bytecode>> {
        self.method_area.decoded.0.get(method.0 as usize)?.as_ref()
    }

    /// The instruction at `pc` in `method`, whose code is decoded when it first runs.
    #[inline]
    pub(crate) fn fetch(&mut self, method: MethodId, pc: u32) -> Option<Instruction> {
        match self.decoded(method) {
            Some(code) => code.instructions.get(pc as usize).copied(),
            None => self.decode(method)?.instructions.get(pc as usize).copied(),
        }
    }

    fn decode(&mut self, method: MethodId) -> Option<Arc<Bytecode>> {
        let bytecode = self.bytecode(method);
        self.method_area.decoded.0.set(method.0 as usize, bytecode.clone());
        bytecode
    }

    /// The `pc` of `frame` as class files count it, in bytes, if its method has code and its place lies in it.
    ///
    /// JVMS §2.5.1
    pub fn pc(&self, frame: &Activation) -> Option<u16> {
        self.bytecode(frame.method())?.pcs.get(frame.pc() as usize).copied()
    }

    /// The class that declares the current method.
    pub fn current_class(&self) -> ClassId {
        self.method(self.thread.frames.top().method()).class
    }

    /// Entry `index` of the run-time constant pool of `class`.
    #[inline]
    pub fn link_of(&self, class: ClassId, index: u16) -> Link {
        let pool = &self.class(class).pool;
        let place = Some(pool.start + u32::from(index)).filter(|place| pool.contains(place));
        place.and_then(|place| self.method_area.links.get(place as usize)).copied().unwrap_or_default()
    }

    pub(crate) fn set_link(&mut self, class: ClassId, index: u16, link: Link) {
        self.method_area.links.set(self.class(class).pool.start as usize + usize::from(index), link);
    }

    /// A new global variable that holds `value`. As in a frame, a `long` or `double` takes two places.
    pub fn new_global(&mut self, value: impl Into<Value>) -> Global {
        let global = Global(self.method_area.globals.count());
        value.into().slots().for_each(|slot| _ = self.method_area.globals.push(slot));
        global
    }

    /// Makes `global`, which holds a reference, hold another.
    pub fn set_global(&mut self, global: Global, object: Ref) {
        self.method_area.set_global(global, object.into());
    }

    /// The reference in `global`.
    #[inline]
    pub fn global(&self, global: Global) -> Ref {
        self.method_area.global(global).reference().unwrap_or(Ref::NULL)
    }
}
