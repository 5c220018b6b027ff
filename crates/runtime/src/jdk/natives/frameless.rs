//! The natives that the engine may run without a frame.
//!
//! Such a native uses its arguments, the heap and the current `Thread`, and neither the stack nor the count of steps. It
//! does not wait, and wakes nobody. If it stops short, it is run again with a frame, which must do no harm.

use crate::jdk::Platform;
use crate::model::machine::{LoaderId, Machine, MethodId};
use jvmspec_engine::Frameless;

/// Classes, each with the beginnings of the names of such natives: those that change nothing, and the others.
const FRAMELESS: &[(&str, &str, &str)] = &[
    ("java/lang/Object", "", "getClass hashCode clone"),
    ("java/lang/System", "", "arraycopy identityHashCode"),
    ("java/lang/String", "", "intern"),
    ("java/lang/StringUTF16", "isBigEndian", ""),
    ("java/lang/Math", "sin cos tan exp log pow sqrt fma cbrt", ""),
    ("java/lang/StrictMath", "sin cos tan asin acos atan log sqrt expm1 IEEE", ""),
    ("java/lang/Float", "float intBits", ""),
    ("java/lang/Double", "double longBits", ""),
    ("java/lang/Thread", "current holdsLock", "scopedValueCache"),
    (
        "java/lang/Class",
        "isInstance isAssignableFrom isInterface isArray isPrimitive isHidden getModifiers",
        "getSuperclass",
    ),
    ("java/lang/ref/Reference", "refersTo0", "clear0"),
    ("java/lang/ref/PhantomReference", "refersTo0", "clear0"),
    ("java/lang/reflect/Array", "getLength", "newArray"),
    ("java/util/zip/CRC32", "", "update"),
    ("java/util/zip/CRC32C", "", "update"),
    ("java/util/zip/Adler32", "", "update"),
    ("jdk/internal/reflect/Reflection", "getClassAccessFlags", ""),
    (
        "jdk/internal/misc/Unsafe",
        "fullFence loadFence storeFence shouldBeInitialized0",
        "getB getC getS getI getLong getF getD getR put compareAnd allocateInstance setMemory0",
    ),
];

/// How the engine runs `method`, if it has been bound and needs no frame.
pub(in crate::jdk) fn frameless(m: &Machine, platform: &Platform, method: MethodId) -> Option<Frameless> {
    let number = platform.bindings.0.get(method.0 as usize)?.checked_sub(1)?.into();
    let (class, name) = (m.class(m.method(method).class), m.signature(method).0);
    let (_, reading, others) =
        FRAMELESS.iter().find(|each| class.loader == LoaderId::BOOT && class.name() == each.0)?;
    let is_among = |starts: &str| starts.split_whitespace().any(|start| name.starts_with(start.as_bytes()));
    let has_effect = is_among(others);
    ((has_effect || is_among(reading)) && !m.method(method).is_synchronized())
        .then_some(Frameless { number, has_effect })
}
