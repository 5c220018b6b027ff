//! `java.lang.ref`: handing the references that a collection has cleared to the library.

use crate::jdk::natives::{Call, Natives};
use crate::model::machine::*;

pub(super) fn register(n: &mut Natives) {
    for class in ["java/lang/ref/Reference", "java/lang/ref/PhantomReference"] {
        n.class(class)
            .add("refersTo0", |c: &mut Call, this: Ref, object: Ref| {
                Ok(c.heap.field::<Ref>(this, referent(c, this)) == object)
            })
            .add("clear0", |c: &mut Call, this: Ref| {
                let offset = referent(c, this);
                c.heap.set_field(this, offset, Ref::NULL);
                Ok(())
            });
    }
    n.class("java/lang/ref/Reference")
        .add("hasReferencePendingList", |c: &mut Call| Ok(!c.heap.cleared.is_empty()))
        .add("waitForReferencePendingList", wait_for_pending_list)
        .add("getAndClearReferencePendingList", take_pending_list);
    n.class("java/lang/ref/Finalizer").constant("isFinalizationEnabled", false).ignore("reportComplete");
}

fn referent(c: &Call, reference: Ref) -> usize {
    c.class(c.heap.class_of(reference)).referent.map_or(HEADER, |(_, offset)| offset as usize)
}

fn wait_for_pending_list(c: &mut Call) -> Attempt<()> {
    if !c.heap.cleared.is_empty() {
        return Ok(());
    }
    c.platform.reference_handler = Some(c.thread.id);
    c.m.set_activity(c.m.thread.id, Activity::Dormant);
    Abrupt::Suspend.into()
}

/// The library expects the references linked through their `discovered` fields.
fn take_pending_list(c: &mut Call) -> Attempt<Ref> {
    let mut list = Ref::NULL;
    while let Some(reference) = c.heap.cleared.pop_back() {
        c.set(reference, "discovered", std::mem::replace(&mut list, reference));
    }
    Ok(list)
}
