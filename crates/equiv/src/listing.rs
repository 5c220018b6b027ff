//! Code without its layout: the order of the constant pool, and the choice of long or short instructions.

use crate::version::{Version, text};
use jvmspec_model::classfile::Instruction::{self, *};
use jvmspec_model::classfile::{Bytecode, ClassFile, Code, Constant, MemberRef, Switch};
use std::mem::{Discriminant, discriminant};

/// An instruction in its plainest form and without its constant. For most that have one, that leaves only their kind.
type Plain = Result<Instruction, Discriminant<Instruction>>;

fn plain(instruction: Instruction) -> Plain {
    match instruction {
        Ldc(_) | LdcW(_) => Ok(LdcW(0)),
        Multianewarray(_, dimensions) => Ok(Multianewarray(0, dimensions)),
        GotoW(target) => Ok(Goto(target)),
        JsrW(target) => Ok(Jsr(target)),
        _ if instruction.constant().is_some() => Err(discriminant(&instruction)),
        _ => Ok(instruction),
    }
}

/// The constants that some code refers to, in order.
pub fn constants(file: &ClassFile, code: &Code) -> Vec<u16> {
    Bytecode::decode(file.slice(code.code)).instructions.into_iter().filter_map(Instruction::constant).collect()
}

#[derive(PartialEq)]
pub struct Listing {
    instructions: Vec<(Plain, Option<String>)>,
    switches: Vec<Switch>,
    handlers: Vec<([Option<usize>; 3], String)>,
}

impl Version {
    pub fn listing(&self, file: &ClassFile, code: &Code) -> Listing {
        let bytecode = Bytecode::decode(file.slice(code.code));
        let instructions = bytecode.instructions.iter().map(|&it| (it.constant(), plain(it)));
        let handlers = code.exception_table.iter().map(|it| {
            ([it.start_pc, it.end_pc, it.handler_pc].map(|pc| bytecode.index_of(pc)), self.spell(file, it.catch_type))
        });
        Listing {
            instructions: instructions.map(|(index, plain)| (plain, index.map(|it| self.spell(file, it)))).collect(),
            handlers: handlers.collect(),
            switches: bytecode.switches,
        }
    }

    /// The name of the member that a reference stands for, as far as this version's classes tell.
    pub fn referred(&self, member: MemberRef) -> String {
        let class = self.declaring(&text(member.class), member.name, member.descriptor);
        self.names.member(&class.unwrap_or_else(|| text(member.class)), &text(member.name), &text(member.descriptor))
    }

    /// A constant with all that it refers to. Two that are spelled the same are the same.
    pub fn spell(&self, file: &ClassFile, index: u16) -> String {
        self.spell_within(file, index, &mut 1000)
    }

    fn spell_within(&self, file: &ClassFile, index: u16, fuel: &mut u32) -> String {
        let constant = file.constant(index);
        let spelled = match constant {
            // A constant that refers to itself, or to too many, is like none of the other version.
            _ if *fuel == 0 => format!("{file:p}"),
            Constant::Class(name) => self.names.class(&text(file.utf8(name))),
            Constant::String(content) => text(file.utf8(content)),
            Constant::MethodType(descriptor) => self.names.descriptor(&text(file.utf8(descriptor))),
            Constant::MethodHandle(kind, member) => {
                format!("{} {}", plain_kind(file, kind, member), self.spell_within(file, member, fuel))
            }
            Constant::Dynamic(bootstrap, what) | Constant::InvokeDynamic(bootstrap, what) => {
                *fuel -= 1;
                let (name, descriptor) = file.name_and_type(what);
                let parts = file.bootstrap_method(bootstrap).map(|it| [&[it.method_ref], &it.arguments[..]].concat());
                let parts = parts.into_iter().flatten().map(|part| self.spell_within(file, part, fuel));
                format!("{} {} {}", text(name), self.names.descriptor(&text(descriptor)), String::from_iter(parts))
            }
            _ => match file.member_ref(index) {
                Some(member) => format!("{} {}", self.names.class(&text(member.class)), self.referred(member)),
                None => format!("{constant:?}"),
            },
        };
        format!("{} {} {spelled};", constant.kind(), spelled.len())
    }
}

/// A private method of the class itself is not selected, so `REF_invokeVirtual` (5) and `REF_invokeInterface` (9) do with it
/// as `REF_invokeSpecial` (7) does.
fn plain_kind(file: &ClassFile, kind: u8, member: u16) -> u8 {
    let own = file.member_ref(member).filter(|it| it.class == file.name());
    let is_private =
        own.and_then(|it| file.method(it.name, it.descriptor)).is_some_and(|it| it.access_flags.is_private());
    if is_private && matches!(kind, 5 | 9) { 7 } else { kind }
}

/// The members that a constant refers to, itself or as an argument of its bootstrap method.
pub fn members(file: &ClassFile, index: u16) -> Vec<MemberRef<'_>> {
    let member = |index| match file.constant(index) {
        Constant::MethodHandle(_, member) => file.member_ref(member),
        _ => file.member_ref(index),
    };
    match file.constant(index) {
        Constant::Dynamic(bootstrap, _) | Constant::InvokeDynamic(bootstrap, _) => {
            let parts = file.bootstrap_method(bootstrap).map(|it| it.arguments.iter().chain([&it.method_ref]));
            parts.into_iter().flatten().filter_map(|&part| member(part)).collect()
        }
        _ => member(index).into_iter().collect(),
    }
}
