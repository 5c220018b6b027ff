//! Natives of `java.lang` and `java.lang.ref`.

mod class;
mod class_loader;
mod fdlibm;
mod instrument;
mod math;
mod module;
mod null_pointer;
mod object;
mod redefinition;
mod references;
mod stack_walker;
mod system;
mod thread;
mod throwable;

pub(super) use thread::all_threads;
pub use throwable::backtrace;
pub(super) use throwable::new_elements;
pub(in crate::jdk) use throwable::trace_of;

pub(super) fn register(n: &mut super::Natives) {
    class::register(n);
    class_loader::register(n);
    instrument::register(n);
    math::register(n);
    module::register(n);
    null_pointer::register(n);
    object::register(n);
    references::register(n);
    stack_walker::register(n);
    system::register(n);
    thread::register(n);
    throwable::register(n);
}
