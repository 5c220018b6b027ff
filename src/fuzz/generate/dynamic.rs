//! Statements on method handles, call sites and computed constants, where the class's version has them.

use super::PUBLIC_STATIC;
use super::body::Body;
use crate::asm::{Bootstrap, Code, Computed, Constant, Insn, Kind, Method};
use crate::op;

const INVOKE_STATIC: u8 = 6;

fn handle(method: Constant) -> Constant {
    Constant::MethodHandle(INVOKE_STATIC, Box::new(method))
}

/// A method from two `int`s to one, for which their order matters.
fn target() -> Constant {
    handle(Constant::method("java/lang/Integer", "rotateLeft", "(II)I"))
}

impl Body<'_, '_> {
    /// Something that a new bootstrap method computes, which is given [`target`] as its fourth argument.
    fn computed(&mut self, third: &str, result: &str, code: Code, descriptor: &str) -> Computed {
        let (name, invoke) = (format!("bootstrap{}", self.class.methods.len()), "Ljava/lang/invoke");
        let takes = format!("({invoke}/MethodHandles$Lookup;Ljava/lang/String;{third}{invoke}/MethodHandle;){result}");
        self.class.methods.push(Method::new(PUBLIC_STATIC, &*name, &*takes, Some(code)));
        let method = handle(Constant::method(&self.class.name, name, takes));
        self.class.bootstraps.push(Bootstrap { method, arguments: vec![target()] });
        Computed { bootstrap: self.class.bootstraps.len() as u16 - 1, name: "x".into(), descriptor: descriptor.into() }
    }

    /// Invokes a call site. One that `fails` is given a target of another type.
    pub fn call_site(&mut self, fails: bool) {
        if self.class.major_version < 51 {
            return self.call_interface();
        }
        let (site, mut code) = ("java/lang/invoke/ConstantCallSite", Code::default());
        let constructor = Constant::method(site, "<init>", "(Ljava/lang/invoke/MethodHandle;)V");
        code.push(Insn::with(op!("new"), Constant::class(site))).push(op!("dup")).push(op!("aload_3"));
        code.push(Insn::with(op!("invokespecial"), constructor)).push(op!("areturn"));
        let (descriptor, result) = if fails { ("(II)J", Kind::Long) } else { ("(II)I", Kind::Int) };
        let site = self.computed("Ljava/lang/invoke/MethodType;", "Ljava/lang/invoke/CallSite;", code, descriptor);
        self.value(Kind::Int).value(Kind::Int);
        self.push(Insn::with(op!("invokedynamic"), Constant::InvokeDynamic(site))).fold(result);
    }

    /// Loads a `long` whose bootstrap method gives something else.
    pub fn failing_constant(&mut self) {
        if self.class.major_version >= 55 {
            let mut code = Code::default();
            code.push(op!("aload_1")).push(op!("areturn"));
            let constant = self.computed("Ljava/lang/Class;", "Ljava/lang/Object;", code, "J");
            self.push(Insn::ldc(Constant::Dynamic(constant))).fold(Kind::Long);
        }
    }

    /// Invokes a handle with a descriptor that is not exactly its type.
    pub fn call_handle(&mut self) {
        if self.class.major_version >= 51 {
            let exact = Constant::method("java/lang/invoke/MethodHandle", "invokeExact", "(II)J");
            self.push(Insn::ldc(target())).value(Kind::Int).value(Kind::Int);
            self.push(Insn::with(op!("invokevirtual"), exact)).fold(Kind::Long);
        }
    }
}
