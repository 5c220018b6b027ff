//! `Object`, `String` and the boxes of floating-point numbers.

use crate::jdk::natives::{Call, Natives};
use crate::jdk::threads::publish_state;
use crate::model::intrinsics;
use crate::model::machine::*;

pub(super) fn register(n: &mut Natives) {
    n.class("java/lang/Object")
        .add("getClass", |c: &mut Call, this: Ref| Ok(c.heap.class_of(this)))
        .add("hashCode", |c: &mut Call, this: Ref| Ok(c.identity_hash(this)))
        .add("clone", |c: &mut Call, this: Ref| intrinsics::clone(c, this))
        .add("notify", |c: &mut Call, this: Ref| notify(c, this, 1))
        .add("notifyAll", |c: &mut Call, this: Ref| notify(c, this, usize::MAX))
        .add("wait wait0", wait);
    n.class("java/lang/String").add("intern", |c: &mut Call, this: Ref| Ok(c.intern_string(this)));
    n.class("java/lang/StringUTF16").constant("isBigEndian", false);
    n.class("java/lang/Float")
        .add("floatToRawIntBits", |_: &mut Call, value: f32| Ok(value.to_bits().cast_signed()))
        .add("intBitsToFloat", |_: &mut Call, bits: i32| Ok(f32::from_bits(bits.cast_unsigned())));
    n.class("java/lang/Double")
        .add("doubleToRawLongBits", |_: &mut Call, value: f64| Ok(value.to_bits().cast_signed()))
        .add("longBitsToDouble", |_: &mut Call, bits: i64| Ok(f64::from_bits(bits.cast_unsigned())));
}

fn notify(c: &mut Call, this: Ref, count: usize) -> Attempt<()> {
    intrinsics::notify(c, this, count)?.into_iter().for_each(|id| publish_state(c, id));
    Ok(())
}

fn wait(c: &mut Call, this: Ref, millis: i64) -> Attempt<()> {
    let Ok(millis) = u64::try_from(millis) else {
        return raise(Fault::IllegalArgumentException, "timeout value is negative");
    };
    let deadline = (millis > 0 && c.stage() == 0).then(|| c.now().saturating_add(millis.saturating_mul(1_000_000)));
    intrinsics::wait(c, this, deadline)
}
