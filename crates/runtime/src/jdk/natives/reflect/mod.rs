//! Natives of `java.lang.reflect`, `java.lang.invoke` and `jdk.internal.reflect`.

mod array;
mod constant_pool;
mod invocation;
mod member_names;
mod members;

pub(super) use invocation::allocate_instance;
pub(super) use member_names::{bind_method, method_flags, spell_out};
pub(super) use members::field_of;

pub(super) fn register(n: &mut super::Natives) {
    array::register(n);
    constant_pool::register(n);
    invocation::register(n);
    member_names::register(n);
    members::register(n);
}
