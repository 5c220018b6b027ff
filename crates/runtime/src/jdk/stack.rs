//! A thread's stack as Java code sees it: methods only, without the machine's own frames.

pub use super::threads::{thread_group, thread_of};

use crate::model::classfile::mutf8;
use crate::model::machine::*;

/// An invocation: its method, and its place counted in instructions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Site {
    /// The method.
    pub method: MethodId,
    /// The instruction.
    pub index: u32,
}

/// The invocations of `thread`, the newest first.
pub fn sites<'a>(m: &'a Machine, thread: &'a Thread) -> impl Iterator<Item = Site> + 'a {
    thread.frames.iter().filter_map(|view| Site::of(m, view))
}

/// Whether `class` is the program's and not the JDK's.
pub fn is_of_program(m: &Machine, class: ClassId) -> bool {
    let class = m.class(class);
    let is_of_jdk = |name: &Name| name.starts_with(b"java.") || name.starts_with(b"jdk.");
    let is_proxy = |name: &Name| name.starts_with(b"jdk.proxy");
    class.loader != LoaderId::BOOT
        && !class.privileged
        && m.module(class.module).name.as_ref().is_none_or(|name| !is_of_jdk(name) || is_proxy(name))
}

/// Whether `thread`, an instance of `Thread`, is one that the JDK runs for its own housekeeping.
pub fn is_housekeeper(m: &Machine, thread: Ref) -> bool {
    m.is_a(thread, "jdk/internal/misc/InnocuousThread")
        || m.class(m.heap.class_of(thread)).name.starts_with(b"java/lang/ref/")
}

/// Whether a method of the JDK carries an annotation, given by its descriptor, that has no elements.
pub fn is_annotated(m: &Machine, method: MethodId, annotation: &str) -> bool {
    let (file, info) = m.declaration(method);
    let is_it =
        |bytes: &[u8]| bytes[2..] == [0, 0] && file.utf8(u16::from_be_bytes([bytes[0], bytes[1]])) == annotation;
    let is_trusted = || {
        let loader = m.global(m.loader(m.class(m.method(method).class).loader).object);
        loader.is_null() || m.is_a(loader, "jdk/internal/loader/ClassLoaders$PlatformClassLoader")
    };
    file.attribute(info.attributes, "RuntimeVisibleAnnotations")
        .is_some_and(|bytes| bytes.windows(4).skip(2).any(is_it) && is_trusted())
}

/// Whether stack traces leave out invocations of `method`.
pub fn is_hidden(m: &Machine, method: MethodId) -> bool {
    m.class(m.method(method).class).hidden || is_annotated(m, method, "Ljdk/internal/vm/annotation/Hidden;")
}

/// Whether `method` only passes a reflective call or a method handle's call on, so that it is nobody's caller.
pub fn is_go_between(m: &Machine, method: MethodId) -> bool {
    let class = m.method(method).class;
    let is_accessor =
        m.boot_class("jdk/internal/reflect/MethodAccessorImpl").is_some_and(|base| m.is_subtype(class, base));
    is_accessor
        || (m.class(class).name() == "java/lang/reflect/Method" && m.signature(method).0 == "invoke")
        || is_annotated(m, method, "Ljava/lang/invoke/LambdaForm$Compiled;")
}

/// Whether `method` is the program's.
pub fn is_program_code(m: &Machine, method: MethodId) -> bool {
    method.is_declared() && is_of_program(m, m.method(method).class)
}

/// Whether the program's author wrote `method`. The class of a lambda is the program's too, but linking makes it.
pub fn is_written(m: &Machine, method: MethodId) -> bool {
    is_program_code(m, method) && !m.class(m.method(method).class).hidden
}

impl Site {
    /// The invocation that `frame` stands for, unless it is one of the machine's own.
    pub fn of(m: &Machine, frame: &Activation) -> Option<Site> {
        let is_seen = frame.method().is_declared() && m.method(frame.method()).role != Role::SignaturePolymorphic;
        is_seen.then_some(Site { method: frame.method(), index: frame.pc() })
    }

    /// The `pc`, unless the method is native.
    pub fn pc(self, m: &Machine) -> Option<u16> {
        m.bytecode(self.method)?.pcs.get(self.index as usize).copied()
    }

    /// The line in the source, if the class file tells.
    pub fn line(self, m: &Machine) -> Option<u16> {
        m.declaration(self.method).0.line_number(m.code(self.method)?, self.pc(m)?)
    }

    /// As a line of a stack trace has it: `p.C.m(C.java:7)`.
    pub fn describe(self, m: &Machine) -> String {
        let Method { class, flags, .. } = *m.method(self.method);
        let place = match (m.file(class).source_file().map(|file| mutf8::to_string(file)), self.line(m)) {
            _ if flags.is_native() => "Native Method".into(),
            (Some(file), Some(line)) => format!("{file}:{line}"),
            (file, _) => file.unwrap_or("Unknown Source".into()),
        };
        format!("{}.{}({place})", m.class(class).java_name(), mutf8::to_string(m.signature(self.method).0))
    }
}
