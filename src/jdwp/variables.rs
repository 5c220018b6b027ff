//! A frame's variables: those of the class file, and after them the operand stack as `$stack0` and so on.

use super::Debuggee;
use super::forks::Work;
use super::wire::{Error, Reply, Result, Tagged, reply};
use crate::asm::{infer_alone, values};
use crate::model::classfile::{ClassFile, Code, MethodInfo, descriptor, mutf8};
use crate::model::machine::{Kind, MethodId, Value};
use crate::model::verify::Type;
use crate::stepper::FrameId;
use crate::stepper::expression::{Evaluated, evaluate};
use rustc_hash::FxHashMap;
use triomphe::Arc;

/// A variable, over the offsets at which it has a value.
struct Variable {
    name: String,
    descriptor: String,
    generic: String,
    slot: usize,
    offsets: std::ops::Range<usize>,
}

fn descriptor_of(ty: Type) -> Option<&'static str> {
    match ty {
        Type::Int => Some("I"),
        Type::Long => Some("J"),
        Type::Float => Some("F"),
        Type::Double => Some("D"),
        _ => ty.is_reference().then_some("Ljava/lang/Object;"),
    }
}

fn declared(file: &ClassFile, code: &Code) -> Vec<Variable> {
    let (text, generics) = (|index| mutf8::to_string(file.utf8(index)), file.local_variable_types(code));
    let variables = file.local_variables(code).into_iter().map(|local| {
        let generic = generics.iter().find(|other| (other.index, other.start_pc) == (local.index, local.start_pc));
        Variable {
            name: text(local.name_index),
            descriptor: text(local.descriptor_index),
            generic: generic.map(|generic| text(generic.descriptor_index)).unwrap_or_default(),
            slot: local.index.into(),
            offsets: local.start_pc.into()..usize::from(local.start_pc) + usize::from(local.length),
        }
    });
    variables.collect()
}

/// The operands as type inference finds them, and the local variables too if `with_locals`.
fn inferred(file: &Arc<ClassFile>, method: &MethodInfo, code: &Code, with_locals: bool) -> Vec<Variable> {
    let Some(frames) = infer_alone(file, method) else { return Vec::new() };
    let (mut all, mut newest) = (Vec::<Variable>::new(), FxHashMap::<usize, usize>::default());
    let (pcs, max_locals) = (&frames.bytecode.pcs, usize::from(code.max_locals));
    for (index, frame) in frames.before.iter().enumerate().filter_map(|(index, frame)| Some((index, frame.as_ref()?))) {
        let offsets = pcs[index].into()..pcs.get(index + 1).map_or(file.slice(code.code).len(), |&pc| pc.into());
        let locals =
            values(&frame.locals).filter(|&(slot, _)| with_locals && (slot > 0 || method.access_flags.is_static()));
        let operands = (max_locals..).zip(values(&frame.stack).map(|(_, ty)| ty));
        for (slot, descriptor) in locals.chain(operands).filter_map(|(slot, ty)| Some((slot, descriptor_of(ty)?))) {
            match newest.get(&slot).map(|&place| &mut all[place]) {
                Some(last) if last.offsets.end == offsets.start && last.descriptor == descriptor => {
                    last.offsets.end = offsets.end;
                }
                _ => {
                    newest.insert(slot, all.len());
                    let (name, descriptor) = (name(slot, max_locals), descriptor.into());
                    all.push(Variable { name, descriptor, generic: String::new(), slot, offsets: offsets.clone() });
                }
            }
        }
    }
    all
}

/// The [expression](crate::stepper::expression) for a slot.
fn name(slot: usize, max_locals: usize) -> String {
    slot.checked_sub(max_locals).map_or_else(|| format!("$local{slot}"), |place| format!("$stack{place}"))
}

/// The reply to `Method.VariableTable`. A method that names no variable gets `$local0` and so on.
pub fn table(file: &Arc<ClassFile>, method: &MethodInfo, code: &Code, with_generic: bool) -> Reply {
    let declared = declared(file, code);
    let inferred = inferred(file, method, code, declared.is_empty());
    let rows = declared.into_iter().chain(inferred).map(|Variable { name, descriptor, generic, slot, offsets }| {
        (offsets.start as i64, (name, descriptor), with_generic.then_some(generic), (offsets.len(), slot))
    });
    let receiver = usize::from(!method.access_flags.is_static());
    reply((descriptor::parameter_slots(file.utf8(method.descriptor_index)) + receiver, Vec::from_iter(rows)))
}

impl Debuggee<'_> {
    /// What a slot holds. It is `None` for an operand that a caller has passed on as an argument.
    pub fn slot(&self, frame: FrameId, method: MethodId, slot: usize) -> Result<Option<Evaluated>> {
        let vm = self.stepper.vm();
        let code = vm.code(method).ok_or(Error::OpaqueFrame)?;
        let operands = usize::from(code.max_locals)..usize::from(code.max_locals) + usize::from(code.max_stack);
        match evaluate(vm, frame, &name(slot, operands.start)) {
            Ok(Evaluated { value: Value::None | Value::ReturnAddress(_), .. }) => Err(Error::InvalidSlot),
            Ok(found) => Ok(Some(found)),
            Err(_) if operands.contains(&slot) => Ok(None),
            Err(_) => Err(Error::InvalidSlot),
        }
    }

    /// The value of a slot that is declared with the type `tag`.
    pub fn variable(&mut self, frame: FrameId, method: MethodId, slot: usize, tag: u8) -> Result<Tagged> {
        match self.slot(frame, method, slot)? {
            Some(found) => Ok(self.view().value(found.value, Kind::of(&[tag]))),
            None => Ok(self.perform(Work::String("(taken off the stack)".into()))?.0),
        }
    }
}
