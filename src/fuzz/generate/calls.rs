//! Statements that invoke methods. Each call has a new method to itself, so none is recursive.

use super::body::{Body, family};
use super::heap::{TYPES, kind_of};
use super::instantiate;
use crate::asm::{Code, Constant, Insn, Kind, Method, Op};
use crate::model::classfile::AccessFlags;
use crate::op;

impl Body<'_, '_> {
    /// The descriptor of a type that `op` returns, or of any if it does not return.
    fn result_for(&mut self, op: Op) -> &'static str {
        match op.mnemonic() {
            "ireturn" => self.draft.pick(&["I", "I", "B", "C", "S", "Z"]),
            "return" | "athrow" => "V",
            _ if op < op!("return") => TYPES[usize::from(op.value() - op!("ireturn").value())],
            _ => {
                let op = self.draft.pick(&family(op!("ireturn"), op!("return")));
                self.result_for(op)
            }
        }
    }

    /// Calls a new method. `op` is the instruction that invokes it, or the one with which it returns.
    pub fn call(&mut self, op: Op) {
        let returns = self.result_for(op);
        let invoke = if op > op!("return") { op } else { op!("invokestatic") };
        let is_static = invoke == op!("invokestatic");
        if !is_static && self.dares() {
            self.push(op!("aconst_null"));
        } else if !is_static {
            self.new_self();
        }
        let types: Vec<_> = (0..self.draft.rng.u8(..4)).map(|_| self.draft.pick(&TYPES[..5])).collect();
        let (mut parameters, mut free) = (Vec::new(), u16::from(!is_static));
        for kind in types.iter().map(|descriptor| kind_of(descriptor)) {
            self.value(kind);
            parameters.push((kind, free));
            free += kind.slots();
        }
        let mut callee = Body::new(self.draft, self.class, parameters, free, None);
        (callee.room, callee.guarded) = (self.room, self.guarded);
        callee.statements(0..=2);
        if callee.dares() {
            callee.throw();
        }
        let code = callee.finish(returns);
        let flags = match invoke.mnemonic() {
            "invokestatic" => AccessFlags::STATIC,
            _ => self.draft.pick(&[AccessFlags::PUBLIC, AccessFlags::PRIVATE, AccessFlags::FINAL]),
        };
        let flags = if self.draft.one_in(6) { flags | AccessFlags::SYNCHRONIZED } else { flags };
        self.invoke_new(invoke, flags, &types.concat(), returns, code);
    }

    fn invoke_new(&mut self, invoke: Op, flags: AccessFlags, parameters: &str, returns: &str, code: Code) {
        let (name, descriptor) = (format!("m{}", self.class.methods.len()), format!("({parameters}){returns}"));
        self.class.methods.push(Method::new(flags, &*name, &*descriptor, Some(code)));
        let method = Constant::method(&self.class.name, name, descriptor);
        self.push(Insn::with(invoke, method));
        if returns != "V" {
            self.fold(kind_of(returns));
        }
    }

    /// Calls a `synchronized` method that exits its own monitor and then leaves by `op`.
    pub fn call_unlocking(&mut self, op: Op) {
        let (returns, mut code) = (self.result_for(op), Code::default());
        code.push(op!("aload_0")).push(op!("monitorexit"));
        let zeros = [op!("iconst_0"), op!("lconst_0"), op!("fconst_0"), op!("dconst_0"), op!("aconst_null")];
        match returns {
            "V" if op == op!("athrow") => instantiate(&mut code, "java/lang/Error").push(op),
            "V" => code.push(op),
            _ => code.push(zeros[kind_of(returns) as usize]).push(op),
        };
        self.new_self();
        self.invoke_new(op!("invokevirtual"), AccessFlags::SYNCHRONIZED, "", returns, code);
    }

    /// Calls the library through an interface. Hierarchies do the same among classes of their own.
    pub fn call_interface(&mut self) {
        let compare = Constant::method("java/lang/Comparable", "compareTo", "(Ljava/lang/Object;)I");
        for _ in 0..2 {
            let text = self.draft.pick(&["", "a", "bc"]);
            self.push(Insn::ldc(Constant::string(text)));
        }
        self.push(Insn::with(op!("invokeinterface"), super::hierarchy::of_interface(compare))).fold(Kind::Int);
    }
}
