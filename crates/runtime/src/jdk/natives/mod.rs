//! The JDK's native methods, grouped by the package that they serve and found in one table.
//!
//! A native is a function of a [`Call`] and of typed arguments, the receiver first. It may leave out trailing ones.
//! Like a rule, it can stop short with `?`: to throw, or to have a class loaded or initialized and then be run again.
//! To call Java code it stops with [`Abrupt::Call`], and is run again at its next [stage](Machine::stage).
//!
//! JVMS §5.6

mod call;
mod frameless;
mod lang;
mod misc;
mod outside;
mod reflect;
mod table;

pub use call::Call;
pub(super) use frameless::frameless;
pub use lang::backtrace;
pub(super) use lang::trace_of;
pub use misc::static_field;
pub use outside::Outside;
pub use table::{Bits, Natives, NonNull, Parameter};

use crate::model::machine::*;
use crate::model::step::return_from_native;
use std::sync::LazyLock;

/// Every native method that is supported.
pub static NATIVES: LazyLock<Natives> = LazyLock::new(|| {
    let mut natives = Natives::default();
    lang::register(&mut natives);
    misc::register(&mut natives);
    outside::register(&mut natives);
    reflect::register(&mut natives);
    // This is all that colours, shapes and images in memory need.
    natives.class(table::ANY_CLASS).ignore("initIDs()V");
    natives
});

/// Runs the native method of the current frame.
#[inline]
pub(super) fn invoke(c: &mut Call) -> Attempt<()> {
    let method = c.thread.frames.top().method();
    let place = match c.platform.bindings.0.get(method.0 as usize) {
        Some(&bound) if bound > 0 => bound - 1,
        _ => bind(c, method)?,
    };
    c.set_catches(false);
    let values = c.thread.frames.top().locals().iter().filter(|value| value.width() > 0);
    let arguments: Vec<u64> = values.map(|value| value.bits()).collect();
    let result = Value::from_bits(c.result_kind().computational_type(), run(c, place, &arguments)?);
    return_from_native(c, result)
}

/// Runs the native at `place` in the table.
#[inline]
pub(super) fn run(c: &mut Call, place: u16, arguments: &[u64]) -> Attempt<u64> {
    // Natives allocate without asking, so a loop that makes objects only through them must be collected here.
    c.heap.reserve(0)?;
    NATIVES.get(place)(c, arguments)
}

/// Finds the code for `method`. A program can load no library, so its own natives are never bound.
#[cold]
fn bind(c: &mut Call, method: MethodId) -> Attempt<u16> {
    let (class, (name, descriptor)) = (c.class(c.method(method).class), c.signature(method));
    let is_platform =
        c.is_a(c.global(c.loader(class.loader).object), "jdk/internal/loader/ClassLoaders$PlatformClassLoader");
    if c.module(class.module).name.is_none()
        || !(class.loader == LoaderId::BOOT || is_platform || class.name.starts_with(b"sun/"))
    {
        return raise(Fault::UnsatisfiedLinkError, c.describe_method(method));
    }
    let Some(place) = NATIVES.find(&class.name().to_string(), &name.to_string(), &descriptor.to_string()) else {
        let method = format!("the native method {}.{name}{descriptor}", class.java_name());
        let subject = outside::left_out(&class.name().to_string());
        return unsupported(subject.map(|subject| format!("{subject} ({method})")).unwrap_or(method));
    };
    if !NATIVES.fits(place, c.method(method).flags.is_static(), descriptor) {
        return unsupported(format!("a JDK with the native method {}", c.describe_method(method)));
    }
    c.platform.bindings.0.set(method.0 as usize, place + 1);
    Ok(place)
}
