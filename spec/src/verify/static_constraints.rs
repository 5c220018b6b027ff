//! The static constraints: what each instruction must be by itself, reachable or not.
//!
//! JVMS §4.9.1

use super::finding::Verified;
use super::method::Verifier;
use crate::classfile::Instruction::{self, *};
use crate::classfile::{Constant, OPCODES, Switch, Target, WideOp, descriptor, opcodes};
use bstr::BStr;
use std::fmt::Display;

impl<'a> Verifier<'a> {
    /// The code is a row of instructions of §6.5, and the last one ends where the code does.
    ///
    /// JVMS §4.9.1
    pub(super) fn code_is_whole_instructions(&mut self) -> Verified {
        let Some(&last) = self.bytecode.instructions.last() else { return self.constraint(false, "there is no code") };
        let Illegal(opcode) = last else { return Ok(()) };
        self.look_at(self.bytecode.instructions.len() - 1);
        match OPCODES.get(usize::from(opcode)) {
            Some(_) => self.constraint(false, "its operands are malformed, or run past the end of the code"),
            None => self.constraint(false, format_args!("no instruction has the opcode {opcode}")),
        }
    }

    /// JVMS §4.9.1
    pub(super) fn static_constraints(&mut self) -> Verified {
        for index in 0..self.bytecode.instructions.len() {
            self.look_at(index);
            self.operands_are_legal(self.bytecode.instructions[index])?;
        }
        Ok(())
    }

    #[inline]
    fn operands_are_legal(&self, instruction: Instruction) -> Verified {
        match instruction {
            Iload(n) | IloadN(n) | Fload(n) | FloadN(n) | Aload(n) | AloadN(n) | Iinc(n, _) => self.local(n.into(), 1),
            Istore(n) | IstoreN(n) | Fstore(n) | FstoreN(n) | Astore(n) | AstoreN(n) => self.local(n.into(), 1),
            Lload(n) | LloadN(n) | Dload(n) | DloadN(n) => self.local(n.into(), 2),
            Lstore(n) | LstoreN(n) | Dstore(n) | DstoreN(n) => self.local(n.into(), 2),
            Wide(WideOp::Lload | WideOp::Dload | WideOp::Lstore | WideOp::Dstore, n, _) => self.local(n, 2),
            Wide(WideOp::Ret, n, _) => self.subroutines_exist().and_then(|()| self.local(n, 1)),
            Wide(_, n, _) => self.local(n, 1),
            Ret(n) => self.subroutines_exist().and_then(|()| self.local(n.into(), 1)),
            Jsr(target) | JsrW(target) => self.subroutines_exist().and_then(|()| self.target(target)),
            IfCond(_, target) | IfIcmpCond(_, target) | IfAcmpCond(_, target) => self.target(target),
            Ifnull(target) | Ifnonnull(target) | Goto(target) | GotoW(target) => self.target(target),
            Tableswitch(table) | Lookupswitch(table) => self.switch(&self.bytecode.switches[usize::from(table)]),
            Ldc(index) => self.loadable(index.into(), 1),
            LdcW(index) => self.loadable(index, 1),
            Ldc2W(index) => self.loadable(index, 2),
            Getstatic(index) | Putstatic(index) | Getfield(index) | Putfield(index) => {
                self.kind(index, matches!(self.class.constant(index), Constant::Fieldref(..)), "a Fieldref")
            }
            Invokevirtual(index) => self.method(index, false).and_then(|name| self.ordinary_method(name)),
            Invokestatic(index) => self.method(index, true).and_then(|name| self.ordinary_method(name)),
            Invokespecial(index) => match self.method(index, true)? {
                name if name == "<init>" => Ok(()),
                name => self.ordinary_method(name),
            },
            Invokeinterface(index, count) => self.interface_method(index, count),
            Invokedynamic(index) => self.call_site(index),
            Checkcast(index) | Instanceof(index) => self.dimensions(index).map(drop),
            New(index) => self.constraint(self.dimensions(index)? == 0, "new cannot make an array"),
            Anewarray(index) => {
                self.constraint(self.dimensions(index)? < 255, "the array has more than 255 dimensions")
            }
            Multianewarray(index, count) => {
                let available = self.dimensions(index)?;
                let otherwise = format_args!("it makes {count} dimensions of a type that has {available}");
                self.constraint((1..=available).contains(&count.into()), otherwise)
            }
            Newarray(atype) => self
                .constraint(opcodes::array_type(atype).is_some(), format_args!("atype is {atype}, not from 4 to 11")),
            _ => Ok(()),
        }
    }

    #[inline]
    fn constraint(&self, holds: bool, otherwise: impl Display) -> Verified {
        self.require(holds, "4.9.1", otherwise)
    }

    #[inline]
    fn local(&self, index: u16, size: usize) -> Verified {
        let (last, max_locals) = (usize::from(index) + size - 1, self.max_locals);
        self.constraint(last < max_locals, format_args!("it uses local {last}, but max_locals is {max_locals}"))
    }

    fn subroutines_exist(&self) -> Verified {
        self.constraint(self.class.major_version < 51, "there are no subroutines from version 51 on")
    }

    fn target(&self, target: Target) -> Verified {
        self.constraint(target != Target::INVALID, "it jumps to an offset at which no instruction starts")
    }

    fn switch(&self, switch: &Switch) -> Verified {
        let padded_with_zeros = self.operand_bytes(0, Switch::padding(self.pc)).iter().all(|&byte| byte == 0);
        let otherwise = "the padding is not zero in a class file older than version 51";
        self.hotspot_requires(padded_with_zeros || self.class.major_version >= 51, "4.9.1", otherwise)
            .map_err(|stop| stop.remarked("verify-switch-padding"))?;
        self.constraint(switch.keys.is_sorted_by(|a, b| a < b), "the keys are not in increasing order")?;
        switch.targets.iter().chain([&switch.default]).try_for_each(|&target| self.target(target))
    }

    fn operand_bytes(&self, skip: usize, count: usize) -> &[u8] {
        &self.code[usize::from(self.pc) + 1 + skip..][..count]
    }

    #[inline]
    fn kind(&self, index: u16, is_right: bool, wanted: &str) -> Verified {
        if is_right {
            return Ok(());
        }
        self.constraint(false, format_args!("constant #{index} is {}, not {wanted}", self.class.constant(index).kind()))
    }

    /// `ldc2_w` loads the constants that take two stack entries, and `ldc` the others. Classes are loadable from
    /// version 49 on.
    fn loadable(&self, index: u16, size: usize) -> Verified {
        let constant = self.class.constant(index);
        let found = match constant {
            Constant::Long(_) | Constant::Double(_) => 2,
            Constant::Dynamic(_, what) => descriptor::slots(self.class.name_and_type(what).1),
            Constant::Class(_) if self.class.major_version < 49 => 0,
            _ => usize::from(constant.is_loadable()),
        };
        self.kind(index, found == size, "one that this instruction can load in this version")
    }

    /// The name of the method of a class, or from version 52 on and if `of_interface_too`, of an interface.
    #[inline]
    fn method(&self, index: u16, of_interface_too: bool) -> Verified<&'a BStr> {
        match self.class.constant(index) {
            Constant::Methodref(_, method) => Ok(self.class.name_and_type(method).0),
            Constant::InterfaceMethodref(_, method) if of_interface_too && self.class.major_version >= 52 => {
                Ok(self.class.name_and_type(method).0)
            }
            _ => self.kind(index, false, "a Methodref").map(|()| BStr::new("")),
        }
    }

    #[inline]
    fn ordinary_method(&self, name: &BStr) -> Verified {
        self.constraint(!name.starts_with(b"<"), "only invokespecial may call <init>, and nothing may call <clinit>")
    }

    fn interface_method(&self, index: u16, count: u8) -> Verified {
        let Constant::InterfaceMethodref(_, method) = self.class.constant(index) else {
            return self.kind(index, false, "an InterfaceMethodref");
        };
        let (name, descriptor) = self.class.name_and_type(method);
        let size = descriptor::parameter_slots(descriptor) + 1;
        self.constraint(
            size == count.into(),
            format_args!("count is {count}, but the receiver and arguments take {size}"),
        )?;
        self.constraint(self.operand_bytes(3, 1) == [0], "the fourth operand byte is not zero")?;
        self.ordinary_method(name)
    }

    fn call_site(&self, index: u16) -> Verified {
        let Constant::InvokeDynamic(_, call_site) = self.class.constant(index) else {
            return self.kind(index, false, "an InvokeDynamic");
        };
        self.constraint(self.operand_bytes(2, 2) == [0, 0], "the third and fourth operand bytes are not zero")?;
        self.ordinary_method(self.class.name_and_type(call_site).0)
    }

    /// The number of dimensions of the type in a `Class` constant.
    fn dimensions(&self, index: u16) -> Verified<usize> {
        self.kind(index, matches!(self.class.constant(index), Constant::Class(_)), "a Class")?;
        Ok(descriptor::dimensions(self.class.class_name(index)))
    }
}
