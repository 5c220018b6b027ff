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
        .add("float16ToFloat", |_: &mut Call, bits: i16| Ok(from_half(bits.cast_unsigned().into())))
        .add("floatToFloat16", |_: &mut Call, value: f32| Ok(to_half(value) as i16))
        .add("intBitsToFloat", |_: &mut Call, bits: i32| Ok(f32::from_bits(bits.cast_unsigned())));
    n.class("java/lang/Double")
        .add("doubleToRawLongBits", |_: &mut Call, value: f64| Ok(value.to_bits().cast_signed()))
        .add("longBitsToDouble", |_: &mut Call, bits: i64| Ok(f64::from_bits(bits.cast_unsigned())));
}

/// The bits of infinity in the format binary16, and the bit that makes a NaN quiet.
const HALF_INFINITY: u32 = 0x7c00;
const HALF_QUIET: u32 = 0x200;

fn power_of_two(exponent: i32) -> f64 {
    f64::from_bits(((1023 + exponent) as u64) << 52)
}

/// A NaN keeps its payload and becomes quiet, here and in [`to_half`], as on x86-64.
fn from_half(bits: u32) -> f32 {
    let (sign, exponent, fraction) = ((bits & 0x8000) << 16, bits >> 10 & 31, bits & 0x3ff);
    let magnitude = match (exponent, fraction) {
        (31, 0) => f32::INFINITY.to_bits(),
        (31, _) => f32::INFINITY.to_bits() | (fraction | HALF_QUIET) << 13,
        (0, _) => ((f64::from(fraction) * power_of_two(-24)) as f32).to_bits(),
        _ => (exponent + 127 - 15) << 23 | fraction << 13,
    };
    f32::from_bits(sign | magnitude)
}

/// Rounds to the nearest number of units in the last place. Those beyond 1023 carry into the exponent.
fn to_half(value: f32) -> u32 {
    let (bits, exponent) = (value.to_bits(), ((value.abs().to_bits() >> 23) as i32 - 127).max(-14));
    let units = (f64::from(value.abs()) * power_of_two(10 - exponent)).round_ties_even() as u32;
    let magnitude = match value.is_nan() {
        true => HALF_INFINITY | HALF_QUIET | bits >> 13 & 0x3ff,
        false => units.saturating_add(((exponent + 14) as u32) << 10).min(HALF_INFINITY),
    };
    bits >> 16 & 0x8000 | magnitude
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
