//! Putting the instructions of a method to the linker.

use super::cause::Cause;
use super::linker::{Failure, Linked, Linker};
use super::report::Use;
use crate::asm::{Op, op};
use crate::model::classfile::{Bytecode, Code, Constant, ExceptionHandler, Instruction, descriptor, mutf8};
use crate::model::instructions::{self as rules, Access};
use crate::model::linking::Selection;
use crate::model::machine::*;
use crate::model::verify::checked_frames;
use rustc_hash::FxHashSet;
use std::sync::Arc;

/// One use that fails.
pub struct Problem {
    pub failure: Failure,
    pub place: Use,
    /// Whether a handler for the error is waiting.
    pub is_guarded: bool,
}

impl Problem {
    pub fn new(cause: Arc<Cause>, place: Use) -> Problem {
        Problem { failure: Failure::Error(cause), place, is_guarded: false }
    }

    /// A failure of a class as a whole.
    pub fn of_class(linker: &Linker, name: &str, role: &'static str, failure: Failure) -> Problem {
        Problem { failure, place: Use::of_class(name, linker.places, role), is_guarded: false }
    }
}

/// What an instruction that links goes on to.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Need {
    /// The class is linked and initialized.
    Class(ClassId),
    /// An instance of the class is made.
    Instance(ClassId),
    /// The method is invoked.
    Method(MethodId),
    /// A method is selected for an instance of the class.
    Dispatch(Selection, ClassId),
}

/// What comes of the instructions of one method.
pub struct Scan<'l, 'a> {
    linker: &'l mut Linker<'a>,
    method: MethodId,
    /// The classes that each handler catches on purpose, with whether that is no more than errors of linking.
    guards: Vec<(ExceptionHandler, ClassId, bool)>,
    pub problems: Vec<Problem>,
    /// Each with the offset of its instruction, and the errors of linking that are caught there.
    pub needs: Vec<(Need, u16, Vec<ClassId>)>,
}

/// Checks all that a class could be used for.
pub fn whole_class(linker: &mut Linker, name: &str) -> Vec<Problem> {
    let class = match linker.load(name) {
        Ok(class) => class,
        Err(failure) => return vec![Problem::of_class(linker, name, "cannot be loaded", failure)],
    };
    let unlinkable =
        linker.link(class).err().map(|failure| Problem::of_class(linker, name, "cannot be linked", failure));
    let (mut problems, c) = (Vec::from_iter(unlinkable), linker.m.class(class).clone());
    for method in c.methods() {
        problems.extend(Scan::of(linker, method).problems);
    }
    if !c.flags.is_abstract() && !c.is_interface() {
        for selection in
            inherited(&linker.m, class, |m, method| m.class(method.class).is_interface() || method.flags.is_abstract())
        {
            problems.extend(select(linker, selection, class).err().map(|problem| *problem));
        }
    }
    problems
}

/// The ways to invoke those instance methods of the supertypes of `class` that are `wanted`.
pub fn inherited(m: &Machine, class: ClassId, wanted: impl Fn(&Machine, &Method) -> bool) -> Vec<Selection> {
    let supertypes = m.ancestry(class).chain(m.class(class).superinterfaces.iter().copied());
    let is_virtual = |it: &Method| !it.flags.is_static() && !it.flags.is_private() && it.role == Role::Ordinary;
    let methods = supertypes.flat_map(|supertype| m.class(supertype).methods());
    let methods = methods.filter(|&method| is_virtual(m.method(method)) && wanted(m, m.method(method)));
    let is_of_interface = |method| m.class(m.method(method).class).is_interface();
    methods.map(|it| if is_of_interface(it) { Selection::Interface(it) } else { Selection::Virtual(it) }).collect()
}

/// The method that an instance of `class` runs. If there is none, the class is at fault.
pub fn select(linker: &mut Linker, selection: Selection, class: ClassId) -> Result<MethodId, Box<Problem>> {
    linker.select(selection, class).map_err(|failure| {
        Box::new(Problem::of_class(
            linker,
            &mutf8::to_string(&linker.m.class(class).name),
            "has no method to run for",
            failure,
        ))
    })
}

/// Whether the error of `failure` is an instance of `caught`.
pub fn is_caught(linker: &mut Linker, failure: &Failure, caught: ClassId) -> bool {
    let Failure::Error(cause) = failure else { return false };
    let error = cause.error.as_ref().and_then(|error| linker.load(&format!("java/lang/{error}")).ok());
    error.is_some_and(|error| linker.m.is_subtype(error, caught))
}

/// Whether every way from the instruction at `start` ends in `athrow`, as in the cleanup of a `try` with resources.
fn always_throws(bytes: &[u8], bytecode: &Bytecode, start: u16) -> bool {
    let (mut pending, mut seen) = (Vec::from_iter(bytecode.index_of(start)), FxHashSet::default());
    while let Some(index) = pending.pop() {
        let Some(instruction) = bytecode.instructions.get(index).filter(|_| seen.insert(index)) else { continue };
        let (op, target) = (Op::new(bytes[usize::from(bytecode.pcs[index])]), instruction.target());
        let falls_through = op.is_some_and(Op::falls_through);
        if !falls_through && target.is_none() && op != Some(op!("athrow")) {
            return false;
        }
        pending.extend(target.map(|target| target.0 as usize).into_iter().chain(falls_through.then_some(index + 1)));
    }
    true
}

impl<'l, 'a> Scan<'l, 'a> {
    pub fn of(linker: &'l mut Linker<'a>, method: MethodId) -> Scan<'l, 'a> {
        let Method { class, index, .. } = *linker.m.method(method);
        let file = linker.m.file(class).clone();
        let mut scan = Scan { linker, method, guards: Vec::new(), problems: Vec::new(), needs: Vec::new() };
        if let Some(code) = &file.methods[usize::from(index)].code {
            let (bytes, bytecode) = (file.slice(code.code), Bytecode::decode(file.slice(code.code)));
            scan.find_guards(code, bytes, &bytecode);
            for (at, (&instruction, &pc)) in (0..).zip(bytecode.instructions.iter().zip(&bytecode.pcs)) {
                if let Err(failure) = scan.instruction(instruction, at, pc) {
                    scan.fail(failure, pc);
                }
            }
            scan.check_receivers(&bytecode);
        }
        scan
    }

    fn class(&self) -> ClassId {
        self.linker.m.method(self.method).class
    }

    fn fail(&mut self, failure: Failure, pc: u16) {
        let mut guards = self.guards.iter().filter(|guard| guard.0.covers(pc));
        let is_guarded = guards.any(|guard| is_caught(self.linker, &failure, guard.1));
        self.problems.push(Problem { failure, place: Use::at(self.linker, self.method, pc), is_guarded });
    }

    fn need(&mut self, need: Need, pc: u16) {
        let caught = self.guards.iter().filter(|guard| guard.2 && guard.0.covers(pc)).map(|guard| guard.1).collect();
        self.needs.push((need, pc, caught));
    }

    /// A handler for `Throwable` or `Error` that only cleans up and throws is no guard.
    fn find_guards(&mut self, code: &Code, bytes: &[u8], bytecode: &Bytecode) {
        for handler in code.exception_table.iter().filter(|handler| handler.catch_type != 0) {
            match self.linker.at(self.method, 0, |current| current.resolve_class(handler.catch_type)) {
                Err(failure) => self.fail(failure, handler.handler_pc),
                Ok(class) => {
                    let m = &self.linker.m;
                    let is_specific = m.ancestry(class).any(|it| m.class(it).name() == "java/lang/LinkageError");
                    let is_general = matches!(&*m.class(class).name, b"java/lang/Throwable" | b"java/lang/Error");
                    if is_specific || (is_general && !always_throws(bytes, bytecode, handler.handler_pc)) {
                        self.guards.push((*handler, class, is_specific));
                    }
                }
            }
        }
    }

    fn instruction(&mut self, instruction: Instruction, at: u32, pc: u16) -> Linked<()> {
        use Instruction::*;
        let (class, linker, method) = (self.class(), &mut *self.linker, self.method);
        let need = match instruction {
            New(index) => Need::Instance(linker.at(method, at, |it| rules::instantiable_class(it, index))?),
            Anewarray(index) | Multianewarray(index, _) | Checkcast(index) | Instanceof(index) => {
                return linker.at(method, at, |it| it.resolve_class(index)).map(drop);
            }
            Getstatic(index) => {
                Need::Class(linker.at(method, at, |it| rules::readable_field(it, index, Access::Static))?.class)
            }
            Putstatic(index) => {
                Need::Class(linker.at(method, at, |it| rules::writable_field(it, index, Access::Static))?.class)
            }
            Getfield(index) => {
                return linker.at(method, at, |it| rules::readable_field(it, index, Access::Instance)).map(drop);
            }
            Putfield(index) => {
                return linker.at(method, at, |it| rules::writable_field(it, index, Access::Instance)).map(drop);
            }
            Invokestatic(index) => {
                Need::Method(linker.at(method, at, |it| rules::resolve_static_method(it, index))?.method)
            }
            Invokevirtual(index) | Invokeinterface(index, _) => {
                dispatch(linker.at(method, at, |it| rules::resolve_instance_method(it, index))?)
            }
            Invokespecial(index) => {
                let resolved = linker.at(method, at, |it| rules::resolve_instance_method(it, index))?;
                if resolved.role == Role::Ordinary {
                    let start = linker.at(method, at, |it| rules::start_of_search(it, resolved.named))?;
                    Need::Method(linker.select(Selection::Special(resolved.method, start), class)?)
                } else {
                    linker
                        .at(method, at, |it| rules::admit_constructor(it, resolved))
                        .map(|_| Need::Method(resolved.method))?
                }
            }
            Ldc(index) => return self.load_constant(index.into(), at, pc),
            LdcW(index) | Ldc2W(index) => return self.load_constant(index, at, pc),
            Invokedynamic(index) => {
                linker.at(method, at, |it| it.resolve_call_site(index))?;
                self.need_handles(index, pc);
                return Ok(());
            }
            _ => return Ok(()),
        };
        self.need(need, pc);
        Ok(())
    }

    fn load_constant(&mut self, index: u16, at: u32, pc: u16) -> Linked<()> {
        if !matches!(self.linker.m.file(self.class()).constant(index), Constant::String(_)) {
            self.linker.at(self.method, at, |it| it.resolve_constant(index))?;
            self.need_handles(index, pc);
        }
        Ok(())
    }

    /// Takes every method handle within a resolved constant or call site to be invoked.
    fn need_handles(&mut self, index: u16, pc: u16) {
        let (class, mut pending, mut seen) = (self.class(), vec![index], FxHashSet::default());
        let file = self.linker.m.file(class).clone();
        while let Some(index) = pending.pop() {
            match file.constant(index) {
                Constant::Dynamic(bootstrap, _) | Constant::InvokeDynamic(bootstrap, _) if seen.insert(index) => {
                    let Some(bootstrap) = file.bootstrap_method(bootstrap) else { continue };
                    pending.extend([bootstrap.method_ref].iter().chain(&bootstrap.arguments));
                }
                Constant::MethodHandle(kind, member) => match self.linker.m.link_of(class, member) {
                    Link::Field(field) if field.flags.is_static() => self.need(Need::Class(field.class), pc),
                    Link::Method(callee) => {
                        if callee.role == Role::InstanceInitialization {
                            self.need(Need::Instance(callee.named), pc);
                        }
                        self.check_arity(kind, callee.method, pc);
                        self.need(dispatch(callee), pc);
                    }
                    _ => {}
                },
                _ => {}
            }
        }
    }

    /// Verification lets any object pass for an interface. Where a receiver was made just before, its class is known, and
    /// must implement the interface that `invokeinterface` names, or the one in which an `invokespecial` stands.
    fn check_receivers(&mut self, bytecode: &Bytecode) {
        let (m, d) = (&self.linker.m, self.class());
        let made = Vec::from_iter(
            self.needs.iter().filter_map(|it| if let Need::Instance(class) = it.0 { Some(class) } else { None }),
        );
        let suspect = |&(need, pc, _): &(Need, u16, _)| {
            let instruction = || Some(bytecode.instructions[bytecode.index_of(pc)?]);
            match need {
                Need::Dispatch(Selection::Interface(method), named)
                    if made.iter().any(|&it| !m.is_subtype(it, named)) =>
                {
                    matches!(instruction()?, Instruction::Invokeinterface(..)).then_some((pc, method, named, false))
                }
                Need::Method(method) if m.class(d).is_interface() && m.method(method).role == Role::Ordinary => {
                    matches!(instruction()?, Instruction::Invokespecial(_)).then_some((pc, method, d, true))
                }
                _ => None,
            }
        };
        let suspects: Vec<_> = self.needs.iter().filter_map(suspect).collect();
        let (file, info) = (m.file(d).clone(), m.declaration(self.method).1);
        let Some(frames) = (!suspects.is_empty()).then(|| checked_frames(&file, info).ok()).flatten() else { return };
        for (pc, method, interface, is_special) in suspects {
            let m = &self.linker.m;
            let frame = bytecode.index_of(pc).and_then(|index| frames.before[index].as_ref());
            let receiver =
                frame.and_then(|it| it.stack.iter().nth_back(descriptor::parameter_slots(m.signature(method).1)));
            let maker = receiver.and_then(|slot| bytecode.index_of(slot.made_at()?));
            let class = match maker.map(|index| bytecode.instructions[index]) {
                Some(Instruction::Invokespecial(index)) => match m.link_of(d, index) {
                    Link::Method(it) if it.role == Role::InstanceInitialization && made.contains(&it.named) => {
                        Some(it.named)
                    }
                    _ => None,
                },
                Some(Instruction::Ldc(index)) if matches!(file.constant(index.into()), Constant::String(_)) => {
                    m.boot_class("java/lang/String")
                }
                _ => None,
            };
            if let Some(class) = class.filter(|&class| !m.is_subtype(class, interface)) {
                let (fault, check) = match is_special {
                    true => (Fault::IllegalAccessError, Check::ForeignReceiver(class.into(), interface)),
                    false => (Fault::IncompatibleClassChangeError, Check::NotImplemented(class.into(), interface)),
                };
                self.fail(self.linker.failure(&m.exception(fault, Reason::Operand(check))), pc);
            }
        }
    }

    /// The class library makes no handle for a method of variable arity whose last parameter is no array.
    ///
    /// JVMS §5.4.3.5
    fn check_arity(&mut self, kind: u8, method: MethodId, pc: u16) {
        let m = &self.linker.m;
        if method.is_declared() && m.method(method).flags.is_varargs() {
            let (name, descriptor) = m.signature(method);
            if !descriptor::parameters(descriptor).last().is_some_and(|last| last.starts_with(b"[")) {
                let reason = Reason::UnfitHandle { name: Name::from(&**name), kind, names_supertype: false };
                self.fail(self.linker.failure(&m.exception(Fault::IllegalAccessError, reason)), pc);
            }
        }
    }
}

/// What a call of a resolved method needs, if the receiver may choose the method.
fn dispatch(callee: Callee) -> Need {
    match callee {
        Callee { role: Role::Ordinary, is_static: false, method, named, of_interface, .. } => {
            Need::Dispatch(if of_interface { Selection::Interface(method) } else { Selection::Virtual(method) }, named)
        }
        _ => Need::Method(callee.method),
    }
}

/// The field or method that an instruction refers to.
pub fn member_index(instruction: Instruction) -> Option<u16> {
    use Instruction::*;
    match instruction {
        Getstatic(index) | Putstatic(index) | Getfield(index) | Putfield(index) => Some(index),
        Invokevirtual(index) | Invokespecial(index) | Invokestatic(index) | Invokeinterface(index, _) => Some(index),
        _ => None,
    }
}
