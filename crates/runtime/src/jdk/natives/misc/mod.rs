//! Natives of `jdk.internal.misc` and of the other packages through which the library asks about its machine.

mod management;
mod properties;
mod raw_access;
mod signals;
mod vm;

pub(super) use raw_access::offset_of;
pub use raw_access::static_field;

pub(super) fn register(n: &mut super::Natives) {
    management::register(n);
    properties::register(n);
    raw_access::register(n);
    signals::register(n);
    vm::register(n);
}
