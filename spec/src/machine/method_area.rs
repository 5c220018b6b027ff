//! The method area: per-class structures that all threads share.
//!
//! JVMS §2.5.4

use super::storage::{Cache, Map, Memo, Sparse, Table, missing};
use super::*;
use crate::classfile::{AccessFlags, Bytecode, ClassFile, Code, Instruction, MethodInfo};
use crate::step::threaded::{self, Decoded};
use bstr::BStr;

/// Every class, with all that has happened to it.
///
/// JVMS §2.5.4
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct MethodArea {
    classes: Table<Option<Arc<Class>>, 32>,
    pub(crate) states: Table<ClassState, 32>,
    pub(crate) methods: Table<Method, 128>,
    /// The run-time constant pools, one after another (§2.5.5).
    pub(crate) links: Sparse<Link, 512>,
    pub(crate) links_end: u32,
    /// How each `invokedynamic` instruction was resolved.
    pub(crate) call_sites: Map<CallSite, Link>,
    globals: Table<Slot, 128>,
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
    pub(crate) code: Cache<Decoded>,
    pub(crate) subtypes: Cache<Memo>,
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
    #[default]
    Loaded,
    /// Linking failed with this error, and always will.
    Unlinkable(Global),
    Linked,
    BeingInitialized(ThreadId),
    Initialized,
    /// Initialization failed with this exception, in the thread of this name.
    Erroneous(Global, Global),
}

/// A variable of the method area: a static field, or a reference that the machine keeps for ever.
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
    /// A method area with the bootstrap class loader, its two first modules and the primitive types.
    pub(super) fn new() -> MethodArea {
        let mut area = MethodArea::default();
        area.globals.push(Slot::new(Tag::Reference, 0));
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

    #[inline(always)]
    pub(crate) fn class(&self, class: ClassId) -> &Arc<Class> {
        self.classes.get(class.0).as_ref().unwrap_or_else(|| missing())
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
    pub fn globals(&self) -> &Table<Slot, 128> {
        &self.globals
    }

    pub(crate) fn add_class(&mut self, class: Class, status: Status) -> ClassId {
        self.states.push(ClassState { status, ..ClassState::default() });
        ClassId(self.classes.push(Some(Arc::new(class))))
    }

    /// Replaces every reference in a static field or other global variable.
    pub(super) fn forward(&mut self, forward: &mut impl FnMut(Ref) -> Ref) {
        for index in 0..self.globals.count() {
            let slot = *self.globals.get(index);
            let moved = slot.moved(&mut *forward);
            if moved != slot {
                self.globals.update(index, |slot| *slot = moved);
            }
        }
    }
}

/// Array classes and primitive types are `abstract` and `final`.
const UNDECLARED_FLAGS: u16 = 0x0410;

impl Machine {
    /// What never changes about `class`.
    #[inline(always)]
    pub fn class(&self, class: ClassId) -> &Arc<Class> {
        self.method_area.class(class)
    }

    /// All classes, in the order of their creation.
    pub fn classes(&self) -> impl Iterator<Item = ClassId> + use<> {
        (0..self.method_area.class_count()).map(ClassId)
    }

    /// What has happened to `class`.
    #[inline(always)]
    pub fn class_state(&self, class: ClassId) -> &ClassState {
        self.method_area.states.get(class.0)
    }

    /// Records something that has happened to `class`.
    pub fn update_class(&mut self, class: ClassId, change: impl FnOnce(&mut ClassState)) {
        self.method_area.states.update(class.0, change);
    }

    /// How far `class` has come.
    #[inline(always)]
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
    #[inline]
    pub fn array_class(&mut self, component: ClassId) -> ClassId {
        self.class_state(component).array.unwrap_or_else(|| self.create_array_class(component))
    }

    #[cold]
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
    #[inline(always)]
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
        let has_code = method.is_declared() && !self.method(method).flags.is_native();
        if has_code { self.declaration(method).1.code.as_ref() } else { None }
    }

    /// Treats `method`, which has not run yet, as if it were declared `native`.
    pub fn make_native(&mut self, method: MethodId) {
        self.method_area.methods.update(method.0, |method| method.flags.0 |= 0x0100);
    }

    /// The instructions of `method`, if it has any.
    pub fn bytecode(&self, method: MethodId) -> Option<Arc<Bytecode>> {
        if let Some(known) = threaded::of(&self.method_area.code.0, method) {
            return Some(threaded::bytecode(known).clone());
        }
        let code = self.code(method)?;
        let file = self.declaration(method).0;
        let mut bytecode = Bytecode::decode(file.slice(code.code));
        bytecode.instructions.iter_mut().for_each(|each| confine(each, file.constant_pool.len()));
        Some(Arc::new(bytecode))
    }

    /// The `pc` of `frame`, if its method has code and its place lies in it.
    ///
    /// JVMS §2.5.1
    pub fn pc(&self, frame: &Frame) -> Option<u16> {
        self.bytecode(frame.method)?.pcs.get(frame.index as usize).copied()
    }

    /// The class that declares the current method.
    #[inline(always)]
    pub fn current_class(&self) -> ClassId {
        self.method(self.thread.stack.frame.method).class
    }

    /// Entry `index` of the run-time constant pool of `class`.
    pub fn link_of(&self, class: ClassId, index: u16) -> Link {
        let within = usize::from(index) < self.file(class).constant_pool.len();
        self.link_at(self.class(class).pool, index).filter(|_| within).copied().unwrap_or_default()
    }

    #[inline(always)]
    pub(crate) fn link_at(&self, pool: u32, index: u16) -> Option<&Link> {
        self.method_area.links.get(pool.wrapping_add(index.into()) as usize)
    }

    pub(crate) fn set_link(&mut self, class: ClassId, index: u16, link: Link) {
        self.method_area.links.set(self.class(class).pool as usize + usize::from(index), link);
    }

    /// A new global variable that holds `value`.
    pub fn new_global(&mut self, value: impl Into<Value>) -> Global {
        let global = Global(self.method_area.globals.count());
        value.into().slots().for_each(|slot| _ = self.method_area.globals.push(slot));
        global
    }

    /// Makes `global`, which holds a reference, hold another.
    pub fn set_global(&mut self, global: Global, object: Ref) {
        self.method_area.globals.update(global.0, |slot| object.write(std::slice::from_mut(slot)));
    }

    /// The reference in `global`.
    #[inline(always)]
    pub fn global(&self, global: Global) -> Ref {
        self.method_area.globals.get(global.0).reference().unwrap_or(Ref::NULL)
    }

    /// The value of the static field `field`.
    #[inline(always)]
    pub fn get_static(&self, field: Field) -> Value {
        let slot = |place| *self.method_area.globals.get(field.offset + place);
        if field.kind.size() == 8 { Value::read(&[slot(0), slot(1)]) } else { Value::read(&[slot(0)]) }
    }

    /// Sets the static field `field` to a value of its computational type. An `int` is narrowed.
    #[inline(always)]
    pub fn set_static(&mut self, field: Field, value: Value) {
        let value = if let Value::Int(int) = value { field.kind.narrow(int).map_or(value, Value::Int) } else { value };
        for (place, slot) in (field.offset..).zip(value.slots()) {
            self.method_area.globals.update(place, |variable| *variable = slot);
        }
    }
}

/// Points an operand that lies outside the constant pool at entry 0, which nothing can resolve.
fn confine(instruction: &mut Instruction, count: usize) {
    use Instruction::*;
    match instruction {
        Ldc(index) if usize::from(*index) >= count => *index = 0,
        LdcW(index)
        | Ldc2W(index)
        | Getstatic(index)
        | Putstatic(index)
        | Getfield(index)
        | Putfield(index)
        | Invokevirtual(index)
        | Invokespecial(index)
        | Invokestatic(index)
        | Invokeinterface(index, _)
        | Invokedynamic(index)
        | New(index)
        | Anewarray(index)
        | Checkcast(index)
        | Instanceof(index)
        | Multianewarray(index, _)
            if usize::from(*index) >= count =>
        {
            *index = 0
        }
        _ => {}
    }
}
