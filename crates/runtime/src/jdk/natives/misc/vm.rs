//! What the library asks about the machine itself: archives, counters and access control contexts.

use crate::jdk::natives::{Call, Natives};
use crate::jdk::stack::sites;
use crate::model::linking::initialize;
use crate::model::machine::*;

const CLOSE_SESSION: &str =
    "closeScope0(Ljdk/internal/foreign/MemorySessionImpl;Ljdk/internal/misc/ScopedMemoryAccess$ScopedAccessError;)V";

pub(super) fn register(n: &mut Natives) {
    // There is no archive of classes or objects.
    n.class("jdk/internal/misc/CDS")
        .ignore("initializeFromArchive logLambdaFormInvoker")
        .constant("isDumpingArchive0 isDumpingClassList0 isSharingEnabled0 needsClassInitBarrier0", false)
        .constant("getCDSConfigStatus", 0)
        // Given 0, the library would order the elements of `Set.of` by the clock, and no two runs would be alike.
        .add("getRandomSeedForDumping", |c: &mut Call| Ok((storage::scramble(c.choices.seed) | 1).cast_signed()));
    n.class("jdk/internal/misc/VM")
        .ignore("initialize")
        .add("getNanoTimeAdjustment", nano_time_adjustment)
        .add("getRuntimeArguments", |c: &mut Call| c.new_strings(&c.platform.program.options.java_flags()))
        .add("getuid geteuid", |c: &mut Call| Ok(i64::from(c.host.facts().user_id)))
        .add("getgid getegid", |c: &mut Call| Ok(i64::from(c.host.facts().group_id)))
        .add("latestUserDefinedLoader0", latest_user_defined_loader);
    n.class("jdk/internal/misc/ScopedMemoryAccess")
        .ignore("registerNatives")
        .add(CLOSE_SESSION, close_scope)
        .add("closeScope0", |c: &mut Call, this, scope| close_scope(c, this, scope).map(|()| true));
    n.class("jdk/internal/misc/PreviewFeatures").add("isPreviewEnabled", |c: &mut Call| Ok(c.choices.preview));
    n.class("jdk/internal/perf/Perf")
        .ignore("registerNatives")
        .add("createLong", create_counter)
        .add("highResCounter", |c: &mut Call| Ok(c.now().cast_signed()))
        .constant("highResFrequency", 1_000_000_000_i64);
    n.class("java/util/concurrent/atomic/AtomicLong").constant("VMSupportsCS8", true);
    n.class("jdk/internal/vm/ForeignLinkerSupport").constant("isSupported0", false);
    // Without a compiler there are no vector registers, so the Vector API uses its plain Java code.
    n.class("jdk/internal/vm/vector/VectorSupport")
        .constant("registerNatives", 0)
        .constant("getMaxLaneCount", -1)
        .add("getCPUFeatures", |_: &mut Call| Ok(String::new()));
    n.class("jdk/internal/vm/VMSupport")
        .add("initAgentProperties", |_: &mut Call, properties: Ref| Ok(properties))
        .add("getVMTemporaryDirectory", |_: &mut Call| Ok("/tmp".to_owned()));
    n.class("java/io/ObjectStreamClass").ignore("initNative").add(
        "hasStaticInitializer",
        |c: &mut Call, class: ClassId| {
            initialize(c, class)?;
            Ok(c.class(class).declared_method(b"<clinit>", b"()V").is_some())
        },
    );
}

/// The nanoseconds since a time in seconds, or -1 if that is too far off.
fn nano_time_adjustment(c: &mut Call, seconds: i64) -> Attempt<i64> {
    let nanos = i128::from(crate::jdk::script::time_of_day(c)) - i128::from(seconds) * 1_000_000_000;
    Ok(if nanos.div_euclid(1_000_000_000).abs() >= 1 << 32 { -1 } else { nanos as i64 })
}

fn latest_user_defined_loader(c: &mut Call) -> Attempt<Ref> {
    let classes =
        sites(c, &c.thread).map(|site| c.class(c.method(site.method).class)).filter(|class| !class.privileged);
    let is_own =
        |&loader: &Ref| !loader.is_null() && !c.is_a(loader, "jdk/internal/loader/ClassLoaders$PlatformClassLoader");
    Ok(classes.map(|class| c.global(c.loader(class.loader).object)).find(is_own).unwrap_or_default())
}

/// Waits until no other thread is in the middle of an access to the memory of `scope`, which is about to be freed.
fn close_scope(c: &mut Call, _: Ref, scope: Ref) -> Attempt<()> {
    let is_access = |view: &Activation| {
        c.method(view.method()).class == c.current_class()
            && c.signature(view.method()).0.ends_with(b"Internal")
            && view.locals().iter().any(|slot| slot.reference() == Some(scope))
    };
    let is_in_use = c.threads().any(|thread| thread.frames.iter().any(is_access));
    if is_in_use { c.retry_after(0) } else { Ok(()) }
}

/// No tool reads the counters, so each is a buffer of its own.
fn create_counter(c: &mut Call) -> Attempt<Ref> {
    if c.stage() == 0 { c.call_static("java/nio/ByteBuffer", "allocate", &[8.into()]) } else { Ok(c.kept(0)) }
}
