//! `StrictMath` and `Math`.
//!
//! The methods of `Math` here have bodies in Java, which their specification lets a machine replace. These give the
//! correctly rounded result, which is the same on every host and nearly always the one that HotSpot's replacements give.

use super::fdlibm;
use crate::jdk::natives::{Call, Natives};

type Function = fn(f64) -> f64;

const STRICT: [(&str, Function); 14] = [
    ("sin", fdlibm::sin),
    ("cos", fdlibm::cos),
    ("tan", fdlibm::tan),
    ("asin", libm::asin),
    ("acos", libm::acos),
    ("atan", libm::atan),
    ("log", fdlibm::log),
    ("log10", fdlibm::log10),
    ("log1p", fdlibm::log1p),
    ("expm1", libm::expm1),
    ("sinh", fdlibm::sinh),
    ("cosh", fdlibm::cosh),
    ("tanh", fdlibm::tanh),
    ("sqrt", f64::sqrt),
];

const ROUNDED: [(&str, Function); 9] = [
    ("sin", pxfm::f_sin),
    ("cos", pxfm::f_cos),
    ("tan", pxfm::f_tan),
    ("exp", pxfm::f_exp),
    ("log", pxfm::f_log),
    ("log10", pxfm::f_log10),
    ("tanh", pxfm::f_tanh),
    ("cbrt", pxfm::f_cbrt),
    ("sqrt", f64::sqrt),
];

pub(super) fn register(n: &mut Natives) {
    for (class, functions) in [("java/lang/StrictMath", &STRICT[..]), ("java/lang/Math", &ROUNDED[..])] {
        for &(name, function) in functions {
            n.class(class).add(name, move |_: &mut Call, x: f64| Ok(function(x)));
        }
    }
    n.class("java/lang/StrictMath")
        .add("atan2", |_: &mut Call, y: f64, x: f64| Ok(fdlibm::atan2(y, x)))
        .add("IEEEremainder", |_: &mut Call, x: f64, y: f64| Ok(libm::remainder(x, y)));
    n.class("java/lang/Math")
        .add("pow", |_: &mut Call, x: f64, y: f64| Ok(pow(x, y)))
        .add("fma(DDD)D", |_: &mut Call, a: f64, b: f64, c: f64| Ok(a.mul_add(b, c)))
        .add("fma(FFF)F", |_: &mut Call, a: f32, b: f32, c: f32| Ok(a.mul_add(b, c)));
}

/// Unlike C, Java has no number for 1 to a power that is not finite.
fn pow(x: f64, y: f64) -> f64 {
    if x.abs() == 1.0 && !y.is_finite() { f64::NAN } else { pxfm::f_pow(x, y) }
}
