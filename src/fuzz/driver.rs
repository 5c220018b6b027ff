//! The class that runs a batch of cases, on the model and on another VM alike.

use super::generate::{MAIN, PUBLIC_STATIC, class_name, initialize, on_stream, standard_output};
use crate::asm::{Class, Code, Constant, Handler, Insn, Method, OBJECT};
use crate::model::classfile::AccessFlags;
use crate::op;
use anyhow::Result;

/// The name that `Harness.j` knows it by.
pub const NAME: &str = "FuzzBatch";

/// What the driver prints at its start and after each case. The next line has the class of the exception that ended the
/// case, or is empty.
pub const MARK: &str = "~jvmspec~";

const PRINT: &str = "(Ljava/lang/String;)V";

/// A class that calls the `main` of each of `mains`. Its own `main` does so, and its constructor too.
pub fn driver<'a>(name: &str, mains: impl IntoIterator<Item = &'a str>) -> Result<Vec<u8>> {
    let call = |class: &str, name: &str, descriptor| {
        Insn::with(op!("invokestatic"), Constant::method(class, name, descriptor))
    };
    let [mut main, mut end, mut constructor] = [(); 3].map(|()| Code { max_stack: Some(2), ..Code::default() });
    let nothing = Insn::ldc(Constant::string(""));
    main.push(nothing.clone()).push(call(name, "end", PRINT));
    for class in mains {
        let (from, next) = (main.here(), main.label());
        main.push(op!("aload_0")).push(call(class, "main", MAIN)).push(nothing.clone());
        let using = main.push(Insn::jump(op!("goto"), next)).here();
        class_name(&mut main).push(next).push(call(name, "end", PRINT));
        main.handlers.push(Handler { from, to: using, using, catch: Constant::NONE });
    }
    end.push(standard_output()).push(Insn::ldc(Constant::string(MARK))).push(on_stream("println", PRINT));
    end.push(standard_output()).push(op!("aload_0")).push(on_stream("println", PRINT));
    end.push(standard_output()).push(on_stream("flush", "()V"));
    constructor.push(op!("aload_0")).push(initialize(OBJECT)).push(op!("iconst_0"));
    constructor.push(Insn::with(op!("anewarray"), Constant::class("java/lang/String"))).push(call(name, "main", MAIN));
    let methods = [
        (PUBLIC_STATIC, "main", MAIN, main),
        (PUBLIC_STATIC, "end", PRINT, end),
        (AccessFlags::PUBLIC, "<init>", "()V", constructor),
    ];
    let methods = methods.map(|(flags, name, descriptor, mut code)| {
        code.push(op!("return"));
        Method::new(flags, name, descriptor, Some(code))
    });
    Ok(Class { methods: methods.into(), minor_version: 3, ..Class::new(name, 45) }.write(&())?)
}
