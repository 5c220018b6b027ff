//! The natives that the engine may run without a frame.
//!
//! Such a native uses its arguments, the heap and the current `Thread`, and neither the stack nor the count of steps. It
//! does not wait, and wakes nobody. If it stops short, it is run again with a frame, which must do no harm.

use crate::jdk::Platform;
use crate::model::machine::{LoaderId, Machine, MethodId};

/// Classes, each with the beginnings of the names of such natives.
const FRAMELESS: &[(&str, &str)] = &[
    ("java/lang/Object", "getClass hashCode clone"),
    ("java/lang/System", "arraycopy identityHashCode"),
    ("java/lang/String", "intern"),
    ("java/lang/StringUTF16", "isBigEndian"),
    ("java/lang/Math", "sin cos tan exp log pow sqrt fma cbrt"),
    ("java/lang/StrictMath", "sin cos tan asin acos atan log sqrt expm1 IEEE"),
    ("java/lang/Float", "float intBits"),
    ("java/lang/Double", "double longBits"),
    ("java/lang/Thread", "current holdsLock scopedValueCache"),
    (
        "java/lang/Class",
        "isInstance isAssignableFrom isInterface isArray isPrimitive isHidden getSuperclass getModifiers",
    ),
    ("java/lang/ref/Reference", "refersTo0 clear0"),
    ("java/lang/ref/PhantomReference", "refersTo0 clear0"),
    ("java/lang/reflect/Array", "getLength newArray"),
    ("java/util/zip/CRC32", "update"),
    ("java/util/zip/CRC32C", "update"),
    ("java/util/zip/Adler32", "update"),
    ("jdk/internal/reflect/Reflection", "getClassAccessFlags"),
    (
        "jdk/internal/misc/Unsafe",
        "getB getC getS getI getLong getF getD getR put compareAnd fullFence loadFence storeFence allocateInstance \
         shouldBeInitialized0 setMemory0",
    ),
];

/// The place of `method` in the table of natives, if it has been bound and needs no frame.
pub(in crate::jdk) fn frameless(m: &Machine, platform: &Platform, method: MethodId) -> Option<u16> {
    let (class, name) = (m.class(m.method(method).class), m.signature(method).0);
    let (_, starts) = FRAMELESS.iter().find(|each| class.loader == LoaderId::BOOT && class.name() == each.0)?;
    let is_listed = starts.split(' ').any(|start| name.starts_with(start.as_bytes()));
    let bound = platform.bindings.0.get(method.0 as usize)?.checked_sub(1);
    bound.filter(|_| is_listed && !m.method(method).is_synchronized())
}
