//! Natives of `java.lang` and `java.lang.ref`.

mod class;
mod class_loader;
mod module;
mod object;
mod references;
mod system;
mod thread;
mod throwable;

pub(super) fn register(n: &mut super::Natives) {
    class::register(n);
    class_loader::register(n);
    module::register(n);
    object::register(n);
    references::register(n);
    system::register(n);
    thread::register(n);
    throwable::register(n);
}
