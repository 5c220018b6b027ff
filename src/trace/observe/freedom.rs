//! What a program can come to depend on that the JVMS does not fix.

use serde::{Serialize, Serializer};
use std::fmt;

/// Something that another VM may do otherwise than the model.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Freedom {
    /// A stack has overflowed.
    StackDepth,
    /// The heap is full.
    HeapSize,
    /// A clock or a source of randomness was read.
    Clock,
    /// An object's identity hash was taken.
    IdentityHash,
    /// The bits of a NaN were looked at.
    NanBits,
    /// The message or stack trace of an exception was looked at.
    Messages,
    /// Garbage collection was asked for, or its effect was looked at.
    Collection,
    /// A property, a file or a fact of the process was read.
    Surroundings,
    /// The library gave things in an order that it does not promise.
    Order,
    /// A function of `Math` was called that may be off by an ulp or two.
    Approximation,
    /// A class has a linking error, which VMs may find at different times.
    LinkingTime,
    /// A class loader has asked whether its monitor is held.
    LoaderLock,
    /// A class file is faulty in a way that has no one error.
    WhichError,
    /// A class file has a version that a VM need not support.
    Version,
    /// The class of a handler could not be resolved.
    CatchType,
    /// An invocation has exited other monitors than it entered.
    StructuredLocking,
    /// An `invokespecial` in an interface had a foreign receiver.
    SpecialReceiver,

    /// A second thread was started.
    Threads,
}

impl Freedom {
    const ALL: [Freedom; 18] = {
        use Freedom::*;
        [
            StackDepth,
            HeapSize,
            Clock,
            IdentityHash,
            NanBits,
            Messages,
            Collection,
            Surroundings,
            Order,
            Approximation,
            LinkingTime,
            LoaderLock,
            WhichError,
            Version,
            CatchType,
            StructuredLocking,
            SpecialReceiver,
            Threads,
        ]
    };

    /// What it is, where that is left open, and its remark in `notes/remarks.md`.
    fn facts(self) -> (&'static str, &'static str, Option<&'static str>) {
        match self {
            Freedom::StackDepth => ("the depth of the stack", "JVMS §2.5.2", Some("resource-limits")),
            Freedom::HeapSize => ("the size of the heap", "JVMS §2.5.3", Some("resource-limits")),
            Freedom::Clock => ("clocks and randomness", "JVMS §2.12", None),
            Freedom::IdentityHash => ("identity hashes", "JVMS §2.7", None),
            Freedom::NanBits => ("the bits of a NaN", "JVMS §2.8", Some("num-nan-bits")),
            Freedom::Messages => ("the messages and stack traces of exceptions", "JVMS §2.10", None),
            Freedom::Collection => ("the time of garbage collection", "JVMS §2.5.3", None),
            Freedom::Surroundings => ("properties, files and input", "JVMS §2.12", None),
            Freedom::Order => ("an order that the library does not promise", "JVMS §2.12", None),
            Freedom::Approximation => ("the last bits of a function of Math", "JVMS §2.8", None),
            Freedom::LinkingTime => ("the time of linking", "JVMS §5.4", Some("verify-needs-missing-class")),
            Freedom::LoaderLock => ("whether loading locks the loader", "JVMS §5.3.2", Some("load-locks-loader")),
            Freedom::WhichError => ("which error a faulty class gets", "JVMS §4.8", Some("format-or-verify-error")),
            Freedom::Version => ("the supported versions of class files", "JVMS §4.1", None),
            Freedom::CatchType => {
                ("a catch type that cannot be resolved", "JVMS §2.10", Some("exception-catch-type-inaccessible"))
            }
            Freedom::StructuredLocking => ("structured locking", "JVMS §2.11.10", Some("monitor-unbalanced")),
            Freedom::SpecialReceiver => {
                ("HotSpot's check of a receiver", "JVMS §6.5.invokespecial", Some("select-special-in-interface"))
            }

            Freedom::Threads => ("the order of threads", "JLS §17.4", None),
        }
    }

    /// The section that leaves it open, such as `JVMS §2.8`.
    pub fn clause(self) -> &'static str {
        self.facts().1
    }

    /// The heading in `notes/remarks.md` that discusses it.
    pub fn remark(self) -> Option<&'static str> {
        self.facts().2
    }

    /// Whether the model has followed HotSpot against the text here.
    pub fn is_hotspots_own(self) -> bool {
        self == Freedom::SpecialReceiver
    }
}

impl fmt::Display for Freedom {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.facts().0)
    }
}

/// A set of freedoms.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Freedoms(u32);

impl Freedoms {
    /// Adds one.
    pub fn insert(&mut self, freedom: Freedom) {
        self.0 |= 1 << freedom as u32;
    }

    /// The set less one.
    pub fn without(self, freedom: Freedom) -> Freedoms {
        Freedoms(self.0 & !(1 << freedom as u32))
    }

    /// Whether it holds `freedom`.
    pub fn contains(self, freedom: Freedom) -> bool {
        self.without(freedom) != self
    }

    /// Whether it holds none.
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Its members.
    pub fn iter(self) -> impl Iterator<Item = Freedom> {
        Freedom::ALL.into_iter().filter(move |&freedom| self.contains(freedom))
    }
}

impl From<Freedom> for Freedoms {
    fn from(freedom: Freedom) -> Freedoms {
        Freedoms(1 << freedom as u32)
    }
}

impl std::ops::BitOr for Freedoms {
    type Output = Freedoms;

    fn bitor(self, other: Freedoms) -> Freedoms {
        Freedoms(self.0 | other.0)
    }
}

impl fmt::Display for Freedoms {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.iter().map(|freedom| freedom.to_string()).collect::<Vec<_>>().join("; "))
    }
}

impl Serialize for Freedoms {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter())
    }
}

/// The methods of the library through which a freedom reaches a program, by class. `*` stands for all of them.
#[rustfmt::skip]
pub(super) const SOURCES: &[(&str, &str, Freedom)] = &[
    ("java/lang/Object", "hashCode", Freedom::IdentityHash),
    ("java/lang/System", "identityHashCode", Freedom::IdentityHash),
    ("java/lang/System", "nanoTime currentTimeMillis", Freedom::Clock),
    ("jdk/internal/misc/VM", "getNanoTimeAdjustment", Freedom::Clock),
    ("java/lang/Math", "random", Freedom::Clock),
    ("java/security/SecureRandom", "*", Freedom::Clock),
    ("java/util/concurrent/ThreadLocalRandom", "current", Freedom::Clock),
    ("java/lang/Float", "floatToRawIntBits", Freedom::NanBits),
    ("java/lang/Double", "doubleToRawLongBits", Freedom::NanBits),
    ("java/lang/Throwable", "getMessage getOurStackTrace", Freedom::Messages),
    ("java/lang/NullPointerException", "getExtendedNPEMessage", Freedom::Messages),
    ("java/lang/StackWalker", "walk forEach", Freedom::Messages),
    ("java/lang/Runtime", "gc runFinalization", Freedom::Collection),
    ("java/lang/ref/Reference", "get refersTo", Freedom::Collection),
    ("java/lang/ref/ReferenceQueue", "poll remove", Freedom::Collection),
    ("java/lang/Runtime", "freeMemory totalMemory maxMemory", Freedom::HeapSize),
    ("java/lang/Runtime", "availableProcessors version", Freedom::Surroundings),
    ("java/lang/System", "getProperty getProperties getenv console", Freedom::Surroundings),
    ("java/lang/Thread", "getId threadId toString activeCount enumerate getAllStackTraces", Freedom::Surroundings),
    ("java/lang/Class", "getProtectionDomain getResource getResourceAsStream", Freedom::Surroundings),
    ("java/lang/ClassLoader", "getResource getResources getResourceAsStream", Freedom::Surroundings),
    ("java/lang/ProcessHandleImpl", "*", Freedom::Surroundings),
    ("java/lang/management/ManagementFactory", "*", Freedom::Surroundings),
    ("java/io/UnixFileSystem", "*", Freedom::Surroundings),
    ("java/io/FileInputStream", "*", Freedom::Surroundings),
    ("java/io/RandomAccessFile", "*", Freedom::Surroundings),
    ("java/nio/file/Files", "*", Freedom::Surroundings),
    ("java/nio/channels/FileChannel", "open", Freedom::Surroundings),
    ("sun/misc/Unsafe", "*", Freedom::Surroundings),
    ("java/lang/Class", "getMethods getDeclaredMethods getConstructors getDeclaredConstructors", Freedom::Order),
    ("java/lang/Class", "getClasses getDeclaredClasses", Freedom::Order),
    ("java/util/ImmutableCollections$Set12", "iterator toArray forEach", Freedom::Order),
    ("java/util/ImmutableCollections$SetN", "iterator", Freedom::Order),
    ("java/util/ImmutableCollections$MapN", "entrySet forEach", Freedom::Order),
    ("java/lang/Math", "sin cos tan asin acos atan atan2 sinh cosh tanh", Freedom::Approximation),
    ("java/lang/Math", "exp expm1 log log10 log1p pow cbrt hypot", Freedom::Approximation),
    ("java/lang/Thread", "holdsLock", Freedom::LoaderLock),
    ("java/lang/Thread", "start0", Freedom::Threads),
];

/// How the names of the classes start that use those methods for their own ends, and keep what they learn to themselves.
pub(super) const DISCREET: &[&str] = &[
    "java/lang/ClassLoader",
    "java/lang/ClassValue",
    "java/lang/Module",
    "java/lang/ThreadLocal",
    "java/lang/constant/",
    "java/lang/invoke/",
    "java/lang/reflect/AccessibleObject",
    "java/lang/reflect/Proxy",
    "java/net/URLClassLoader",
    "java/nio/charset/Charset",
    "java/text/DecimalFormatSymbols",
    "java/util/Locale",
    "java/util/ResourceBundle",
    "jdk/internal/loader/",
    "jdk/internal/reflect/MethodHandleAccessorFactory",
    "sun/util/locale/",
];
