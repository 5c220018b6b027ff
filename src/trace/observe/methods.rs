//! Which methods have steps in a trace, and which others an observer stops in.

use super::freedom::{DISCREET, SOURCES};
use super::vary::Varies;
use super::{Freedom, Freedoms};
use crate::jdk::Vm;
use crate::model::classfile::opcodes::{OPCODES, Operands};
use crate::model::classfile::{Constant, Instruction, mutf8};
use crate::model::machine::*;
use crate::trace::format::{Detail, Header, method_name};
use rustc_hash::FxHashSet;
use std::sync::Arc;

/// What a method is to an observer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Part {
    /// It has no steps, and runs at full speed.
    Library,
    /// The same, and no freedom that it uses reaches the program.
    Discreet,
    /// A freedom reaches the program through it.
    Source(Freedom, Varies),
    /// It stands for the tasks of the machine.
    Task,
    /// It is the program's own, and has this place in the list of those.
    Own(u32),
}

/// One of the program's own methods.
#[derive(Debug)]
pub struct Own {
    /// As a step names it.
    pub name: String,
    /// Its instructions.
    pub code: Vec<Op>,
}

/// An instruction of the program's own.
#[derive(Clone, Copy, Debug)]
pub struct Op {
    /// Its offset.
    pub pc: u16,
    /// The byte there.
    pub opcode: u8,
    /// The instruction, decoded.
    pub instruction: Instruction,
}

impl Op {
    /// The mnemonic of its opcode.
    pub fn mnemonic(&self) -> &'static str {
        OPCODES.get(usize::from(self.opcode)).map_or("illegal", |known| known.mnemonic)
    }

    /// Whether its operand is a field.
    pub fn names_field(&self) -> bool {
        OPCODES.get(usize::from(self.opcode)).is_some_and(|known| known.operands == Operands::Field)
    }

    /// Whether it names an entry of the constant pool, and so may have to link.
    pub fn links(&self) -> bool {
        use Operands::*;
        OPCODES.get(usize::from(self.opcode)).is_some_and(|known| {
            matches!(known.operands, Constant1 | Constant2 | Class | Field | Method)
                || matches!(known.operands, Invokeinterface | Invokedynamic | Multianewarray)
        })
    }
}

/// Which classes and methods a trace says have steps.
#[derive(Debug, Default)]
struct Scope {
    classes: Option<FxHashSet<String>>,
    left_out: FxHashSet<String>,
    sorts_members: bool,
}

/// The part of each method. It is cheap to copy.
#[derive(Clone, Debug)]
pub(super) struct Methods {
    parts: Arc<Vec<Part>>,
    own: Arc<Vec<Arc<Own>>>,
    classes_seen: u32,
    /// The freedoms that the program's classes give by what they declare, such as when a finalizer is called.
    pub declared: Freedoms,
    scope: Arc<Scope>,
}

impl Methods {
    pub fn new() -> Methods {
        let parts = Arc::new(vec![Part::Library, Part::Task]);
        Methods { parts, own: Arc::default(), classes_seen: 0, declared: Freedoms::default(), scope: Arc::default() }
    }

    /// Of the classes yet to be loaded, only what `header` names has steps.
    pub fn confine(&mut self, header: &Header) {
        let left_out = header.reduced.iter().filter(|reduced| reduced.detail == Detail::None);
        self.scope = Arc::new(Scope {
            classes: header.classes.as_ref().map(|classes| classes.iter().cloned().collect()),
            left_out: left_out.map(|reduced| reduced.method.clone()).collect(),
            sorts_members: header.sorted_members,
        });
    }

    /// Whether the lists of members that the program asks reflection for are sorted.
    pub fn sorts_members(&self) -> bool {
        self.scope.sorts_members
    }

    /// The part of `method`, unless its class is newer than the last [`learn`](Self::learn).
    #[inline]
    pub fn part(&self, method: MethodId) -> Option<Part> {
        self.parts.get(method.0 as usize).copied()
    }

    #[inline]
    pub fn own(&self, method: MethodId) -> Option<&Own> {
        if let Some(Part::Own(place)) = self.part(method) { Some(&self.own[place as usize]) } else { None }
    }

    /// Gives a part to each method of the classes that are new.
    #[cold]
    pub fn learn(&mut self, vm: &Vm) {
        for id in vm.classes().skip(self.classes_seen as usize) {
            let class = vm.class(id);
            let is_traced = self.has_steps(vm, class);
            if is_traced && class.declared_method(b"finalize", b"()V").is_some() {
                self.declared.insert(Freedom::Collection);
            }
            if is_traced && vm.ancestry(id).any(|above| vm.class(above).name() == "java/lang/ClassLoader") {
                self.declared.insert(Freedom::LinkingTime);
            }
            if is_traced && has_wide_constant(class) {
                self.declared.insert(Freedom::WideConstant);
            }
            let of_jdk = |name: &str| class.loader == LoaderId::BOOT && class.name.starts_with(name.as_bytes());
            let sources: Vec<_> = SOURCES.iter().filter(|row| of_jdk(row.0) && class.name() == row.0).collect();
            let passes_calls_on = class.hidden || class.name.ends_with(b"$Holder");
            let is_discreet = !passes_calls_on && DISCREET.iter().any(|start| of_jdk(start));
            for method in class.methods() {
                let lists = |names: &str| names == "*" || names.split(' ').any(|name| vm.signature(method).0 == name);
                let source = sources.iter().find(|row| lists(row.1)).map(|row| Part::Source(row.2, row.3));
                let own = is_traced.then(|| self.add(vm, method)).flatten();
                let parts = Arc::make_mut(&mut self.parts);
                parts.resize(parts.len().max(method.0 as usize + 1), Part::Library);
                let is_discreet = is_discreet && vm.method(method).role != Role::SignaturePolymorphic;
                let other = if is_discreet { Part::Discreet } else { Part::Library };
                parts[method.0 as usize] = own.or(source).unwrap_or(other);
            }
        }
        self.classes_seen = vm.method_area.class_count();
    }

    fn has_steps(&self, vm: &Vm, class: &Class) -> bool {
        let Some(file) = class.file.as_ref().filter(|_| class.loader != LoaderId::BOOT) else { return false };
        match &self.scope.classes {
            Some(names) => names.contains(&mutf8::to_string(file.name())),
            None => {
                let is_proxy = class.superclass.is_some_and(|base| vm.class(base).name() == "java/lang/reflect/Proxy");
                !(class.hidden || class.privileged || is_proxy) && vm.jdk.image.class(&class.name).is_none()
            }
        }
    }

    fn add(&mut self, m: &Machine, method: MethodId) -> Option<Part> {
        let (file, (name, descriptor)) = (m.declaration(method).0, m.signature(method));
        let name = Some(method_name(file.name(), name, descriptor)).filter(|it| !self.scope.left_out.contains(it))?;
        let (bytes, decoded) = (file.slice(m.code(method)?.code), m.bytecode(method)?);
        let code = decoded.instructions.iter().zip(decoded.pcs.iter());
        let code = code.map(|(&instruction, &pc)| Op { pc, opcode: bytes[usize::from(pc)], instruction });
        Arc::make_mut(&mut self.own).push(Arc::new(Own { name, code: code.collect() }));
        Some(Part::Own(self.own.len() as u32 - 1))
    }
}

/// Whether a static field's `ConstantValue` is outside the range of its type.
fn has_wide_constant(class: &Class) -> bool {
    let Some(file) = &class.file else { return false };
    let constants = file.fields.iter().map(|info| info.constant_value.map(|index| file.constant(index)));
    class.fields.iter().zip(constants).any(|(field, constant)| match constant {
        Some(Constant::Integer(it)) => field.flags.is_static() && Value::Int(it).narrowed(field.kind) != Value::Int(it),
        _ => false,
    })
}
