//! What a program can come to depend on that the JVMS does not fix.

use super::vary::Varies::{self, *};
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
    /// The name of a hidden class was looked at.
    HiddenName,
    /// Garbage collection was asked for, or something depends on it: a reference, a finalizer or the unloading of a class.
    Collection,
    /// A fact of the VM, its process or the disk was read.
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
    /// A field has a `ConstantValue` that does not fit its type.
    WideConstant,
    /// A second thread was started.
    Threads,
}

impl Freedom {
    const ALL: [Freedom; 20] = {
        use Freedom::*;
        [
            StackDepth,
            HeapSize,
            Clock,
            IdentityHash,
            NanBits,
            Messages,
            HiddenName,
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
            WideConstant,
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
            Freedom::HiddenName => ("the name of a hidden class", "JVMS §5.4.3.6", None),
            Freedom::Collection => ("the time of garbage collection, finalization and unloading", "JVMS §2.5.3", None),
            Freedom::Surroundings => ("facts of the VM, its process and the disk", "JVMS §2.12", None),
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
            Freedom::WideConstant => {
                ("a constant that does not fit its field", "JVMS §4.7.2", Some("num-narrow-small-fields"))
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

/// The methods of the library through which a freedom reaches a program, by class. `*` stands for all of them. The
/// contents of files are none, since the model and a VM start from the same.
#[rustfmt::skip]
pub(super) const SOURCES: &[(&str, &str, Freedom, Varies)] = &[
    ("java/lang/Object", "hashCode", Freedom::IdentityHash, ByItself),
    ("java/lang/System", "identityHashCode", Freedom::IdentityHash, ByItself),
    ("java/lang/System", "nanoTime currentTimeMillis", Freedom::Clock, ByItself),
    ("jdk/internal/misc/VM", "getNanoTimeAdjustment", Freedom::Clock, ByItself),
    ("java/lang/Math", "random", Freedom::Clock, ByItself),
    ("java/security/SecureRandom", "*", Freedom::Clock, ByItself),
    ("java/util/concurrent/ThreadLocalRandom", "current", Freedom::Clock, ByItself),
    ("java/lang/Float", "floatToRawIntBits", Freedom::NanBits, Returned),
    ("java/lang/Double", "doubleToRawLongBits", Freedom::NanBits, Returned),
    ("java/lang/Throwable", "getMessage getOurStackTrace", Freedom::Messages, Returned),
    ("java/lang/NullPointerException", "getExtendedNPEMessage", Freedom::Messages, Returned),
    ("java/lang/StackWalker", "walk forEach", Freedom::Messages, Never),
    ("java/lang/Class", "getName", Freedom::HiddenName, Returned),
    ("java/lang/Runtime", "gc runFinalization", Freedom::Collection, Skipped),
    ("java/lang/ref/Reference", "get refersTo isEnqueued", Freedom::Collection, Never),
    ("java/lang/ref/ReferenceQueue", "poll remove", Freedom::Collection, Never),
    ("java/lang/ref/Cleaner", "register", Freedom::Collection, Never),
    ("java/lang/Runtime", "freeMemory totalMemory maxMemory", Freedom::HeapSize, Returned),
    ("java/lang/Runtime", "availableProcessors", Freedom::Surroundings, Returned),
    ("java/lang/Runtime", "version", Freedom::Surroundings, Never),
    ("java/lang/System", "getProperty", Freedom::Surroundings, Returned),
    ("java/lang/System", "getProperties getenv console", Freedom::Surroundings, Never),
    ("java/lang/Thread", "getId threadId activeCount toString", Freedom::Surroundings, Returned),
    ("java/lang/Thread", "enumerate getAllStackTraces", Freedom::Surroundings, Never),
    ("java/lang/Class", "getProtectionDomain getResource", Freedom::Surroundings, Never),
    ("java/lang/ClassLoader", "getResource getResources", Freedom::Surroundings, Never),
    ("java/lang/ProcessHandleImpl", "*", Freedom::Surroundings, Never),
    ("java/lang/management/ManagementFactory", "*", Freedom::Surroundings, Never),
    ("java/io/File", "lastModified getFreeSpace getUsableSpace getTotalSpace", Freedom::Surroundings, Returned),
    ("java/io/UnixFileSystem", "list", Freedom::Order, Never),
    ("java/io/FileInputStream", "open", Freedom::Surroundings, Never),
    ("java/nio/file/Files", "getFileStore", Freedom::Surroundings, Never),
    ("java/nio/file/Files", "newDirectoryStream", Freedom::Order, Never),
    ("sun/nio/fs/UnixFileAttributes", "lastModifiedTime lastAccessTime creationTime fileKey", Freedom::Surroundings, Never),
    ("sun/nio/fs/UnixFileSystem", "getPath", Freedom::Surroundings, Never),
    ("sun/misc/Unsafe", "*", Freedom::Surroundings, Never),
    ("java/lang/Class", "getMethods getDeclaredMethods getConstructors getDeclaredConstructors", Freedom::Order, Never),
    ("java/lang/Class", "getClasses getDeclaredClasses", Freedom::Order, Never),
    ("java/util/ImmutableCollections$Set12", "iterator toArray forEach", Freedom::Order, ByItself),
    ("java/util/ImmutableCollections$SetN", "iterator", Freedom::Order, ByItself),
    ("java/util/ImmutableCollections$MapN", "entrySet forEach", Freedom::Order, ByItself),
    ("java/lang/Math", "sin cos tan asin acos atan atan2 sinh cosh tanh", Freedom::Approximation, Returned),
    ("java/lang/Math", "exp expm1 log log10 log1p pow cbrt hypot", Freedom::Approximation, Returned),
    ("java/lang/Thread", "holdsLock", Freedom::LoaderLock, Never),
    ("java/lang/Thread", "start0", Freedom::Threads, Never),
];

/// How the names start of the classes for files. They hash objects and register cleaners, which no program can tell.
pub(super) const FILE_CLASSES: [&str; 4] = ["java/io/File", "java/io/RandomAccessFile", "java/nio/file/", "sun/nio/"];

/// How the paths start of the files that differ from process to process.
pub(super) const CHANGING_FILES: [&str; 3] = ["/proc/", "/sys/", "/dev/"];

/// How the names start of the system properties that a VM sets itself, and those of them that every VM here sets alike.
pub(super) const PROPERTIES_OF_VM: [&str; 9] =
    ["java.", "jdk.", "sun.", "os.", "file.", "native.", "stdin.", "stdout.", "stderr."];
pub(super) const FIXED_PROPERTIES: [&str; 2] = ["file.separator", "java.io.tmpdir"];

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
