//! `java.lang.ref`: handing the references that a collection has cleared, and the finalizable objects, to the library.

use crate::jdk::maps::static_object;
use crate::jdk::natives::{Call, Natives};
use crate::model::machine::*;

const FINALIZER: &str = "java/lang/ref/Finalizer";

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
        .add("hasReferencePendingList", |c: &mut Call| Ok(has_pending(c)))
        .add("waitForReferencePendingList", wait_for_pending_list)
        .add("getAndClearReferencePendingList", take_pending_list);
    // The thread that finalizes is started when there is first something for it to do.
    n.class(FINALIZER).constant("isFinalizationEnabled", false).ignore("reportComplete");
}

fn referent(c: &Call, reference: Ref) -> usize {
    c.class(c.heap.class_of(reference)).referent.map_or(HEADER, |(_, offset)| offset as usize)
}

fn has_pending(c: &Call) -> bool {
    !c.heap.cleared.is_empty() || !c.heap.finalizable.is_empty()
}

/// The switch of the library that says whether it finalizes, while that is off.
fn finalizer_switch(c: &Call) -> Option<Field> {
    c.field_named(c.boot_class(FINALIZER)?, "ENABLED").filter(|&field| c.get_static(field) == false.into())
}

fn wait_for_pending_list(c: &mut Call) -> Attempt<()> {
    if c.platform.program.options.tuning.iter().any(|flag| flag == "--finalization=disabled") {
        c.heap.finalizable.clear();
    }
    if let Some(switch) = finalizer_switch(c).filter(|_| !c.heap.finalizable.is_empty()) {
        let (start, group) = (c.library_method(FINALIZER, "startFinalizerThread")?, c.global(c.platform.system_group));
        c.set_static(switch, true.into());
        return Abrupt::Call(start, vec![group.into()]).into();
    }
    if has_pending(c) {
        return Ok(());
    }
    c.platform.reference_handler = Some(c.thread.id);
    c.m.set_activity(c.m.thread.id, Activity::Dormant);
    Abrupt::Suspend.into()
}

/// The library expects the references linked through their `discovered` fields. A finalizable object gets one that is on
/// no list of unfinalized objects, since the machine keeps that.
fn take_pending_list(c: &mut Call) -> Attempt<Ref> {
    while let Some(&object) = c.heap.finalizable.front().filter(|_| finalizer_switch(c).is_none()) {
        let queue = static_object(c, FINALIZER, "queue");
        let reference = c.new_object(FINALIZER, &[("referent", object.into()), ("queue", queue.into())])?;
        c.set(reference, "prev", reference);
        c.heap.finalizable.pop_front();
        c.heap.cleared.push_back(reference);
    }
    let mut list = Ref::NULL;
    while let Some(reference) = c.heap.cleared.pop_back() {
        c.set(reference, "discovered", std::mem::replace(&mut list, reference));
    }
    Ok(list)
}
