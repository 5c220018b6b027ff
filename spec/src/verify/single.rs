//! The type rules by themselves, for theorems about them.

use super::frame::{Origin, Slot, TypeState};
use super::method::Verifier;
use super::rules::Flow;
use super::subtyping::{Classes, Doubt, Hierarchy};
use super::{Failure, Type, strategy};
use crate::classfile::{ClassFile, Code, MethodInfo};
use bstr::BStr;
use triomphe::Arc;

/// The types at one point of a method. A `Long` or `Double` is followed by a `Top`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Types {
    /// Those of the local variables. Any past the end of the list is `Top`.
    pub locals: Vec<Type>,
    /// Those of the operand stack, bottom first.
    pub stack: Vec<Type>,
    /// Whether a constructor may have yet to call another one.
    pub this_uninit: bool,
}

/// The types with which control may leave an instruction.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Successors {
    /// For the next instruction.
    pub next: Option<Types>,
    /// For each target and handler, by its place among the instructions.
    pub others: Vec<(usize, Types)>,
}

/// The verifier of one method, which applies the rule of any of its instructions to any types.
pub struct TypeRules<'a>(Verifier<'a>);

impl Verifier<'_> {
    fn types(&self) -> Types {
        let [locals, stack] = [&self.frame.locals, &self.frame.stack].map(|it| it.iter().map(|slot| slot.ty).collect());
        Types { locals, stack, this_uninit: self.frame.this_uninit }
    }
}

impl<'a> TypeRules<'a> {
    /// Checks the handlers and static constraints of a method, and gives the types at its start too.
    pub fn of(
        class: &'a Arc<ClassFile>,
        (method, code): (&MethodInfo, &Code),
        hierarchy: &'a mut dyn Hierarchy,
    ) -> Result<(TypeRules<'a>, Types), Failure> {
        let mut v = Verifier::new(Classes::new(class, Some(hierarchy), Doubt::Stop), Default::default());
        v.begin(method, code, strategy(class, false), 0..0)
            .and_then(|()| v.handlers_are_legal(code))
            .and_then(|()| v.static_constraints())
            .map_err(|stop| *stop.0)?;
        let first = v.types();
        Ok((TypeRules(v), first))
    }

    /// Applies the rule of instruction `index`. What follows a `ret` depends on the whole method, and is left out.
    pub fn apply(&mut self, index: usize, types: &Types) -> Result<Successors, Failure> {
        let (v, mut others) = (&mut self.0, Vec::new());
        let slots = |types: &[Type]| types.iter().map(|&ty| Slot::new(ty, Origin::Argument)).collect();
        let (locals, stack) = (slots(&types.locals), slots(&types.stack));
        v.frame = TypeState { locals, stack, this_uninit: types.this_uninit, subroutines: Vec::new() };
        v.note_new_locals();
        let flow = v.step(index, &mut |v, target| {
            others.push((target, v.types()));
            Ok(())
        });
        let flow = flow.map_err(|stop| *stop.0)?;
        if let Flow::Jsr(target) = flow {
            others.push((target.0 as usize, v.types()));
        }
        Ok(Successors { next: flow.falls_through().then(|| v.types()), others })
    }

    /// Whether a value of type `from` may be used where `to` is wanted.
    pub fn is_assignable(&mut self, from: Type, to: Type) -> Result<bool, Failure> {
        self.0.is_assignable(from, to).map_err(|stop| *stop.0)
    }

    /// The type that inference gives a value which has one of these.
    pub fn merge(&mut self, new: Type, old: Type) -> Result<Type, Failure> {
        self.0.classes.merge(new, old).map_err(Failure::Missing)
    }

    /// The type of the class or array class with this name.
    pub fn named(&mut self, name: &[u8]) -> Type {
        self.0.classes.names.named(name.to_vec())
    }

    /// The name of a class or array type.
    pub fn name(&self, ty: Type) -> Option<&BStr> {
        ty.name().map(|name| self.0.classes.names.text(name))
    }
}
