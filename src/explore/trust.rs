//! All that a search assumes about the class library, by the names of its classes and methods.

/// How the steps of an invocation take part in interleavings.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    /// Another thread may run between any two.
    Open,
    /// No other thread runs until it returns, waits or calls the program.
    Atomic,
    /// The same, and what it reads and writes concerns no other thread: it links, or fills a cache.
    Unseen,
}

/// A pattern is a class or `class.method`. It may end in `*`.
pub type Patterns = &'static [&'static str];

const ATOMIC: Patterns = &[
    "java/io/PrintStream",
    "java/lang/String.format*",
    "java/lang/Throwable.printStackTrace",
    "java/lang/ThreadGroup",
    "java/lang/Thread.<init>",
    "java/lang/Thread.start",
    "java/lang/Thread.exit",
    "java/lang/Thread.join",
    "java/lang/Thread.sleep*",
    "java/lang/Thread.interrupt",
    "java/lang/Thread.getState",
    "java/lang/Thread.dispatchUncaughtException",
    "jdk/internal/misc/Unsafe",
];

/// Atomic too, unless the search is to look inside locks.
const LOCKS: Patterns = &[
    "java/util/concurrent/locks/AbstractQueued*",
    "java/util/concurrent/locks/Reentrant*",
    "java/util/concurrent/Semaphore*",
    "java/util/concurrent/CountDownLatch*",
    "java/util/concurrent/ArrayBlockingQueue.put",
    "java/util/concurrent/ArrayBlockingQueue.offer",
    "java/util/concurrent/ArrayBlockingQueue.take",
    "java/util/concurrent/ArrayBlockingQueue.poll",
    "java/util/concurrent/LinkedBlockingQueue.put",
    "java/util/concurrent/LinkedBlockingQueue.offer",
    "java/util/concurrent/LinkedBlockingQueue.take",
    "java/util/concurrent/LinkedBlockingQueue.poll",
    "java/util/concurrent/ThreadPoolExecutor.execute",
    "java/util/concurrent/ThreadPoolExecutor.getTask",
    "java/util/concurrent/ThreadPoolExecutor.processWorkerExit",
    "java/util/concurrent/ThreadPoolExecutor.shutdown",
    "java/util/concurrent/ThreadPoolExecutor.awaitTermination",
];

const UNSEEN: Patterns = &[
    "java/lang/Class",
    "java/lang/ClassLoader",
    "java/lang/String.hashCode",
    "java/lang/invoke/DirectMethodHandle",
    "java/lang/invoke/Invokers",
    "java/lang/invoke/LambdaForm",
    "java/lang/invoke/MethodHandle.asType*",
    "java/lang/invoke/MethodHandles*",
    "java/lang/invoke/MethodType",
    "java/lang/invoke/VarForm",
    "java/text/DecimalFormatSymbols.getInstance",
    "jdk/internal/loader/*",
    "sun/util/locale/*",
];

/// Methods that may do nothing but wait, and that serve their callers in no particular order.
pub const QUEUEING: Patterns = &[
    "java/lang/Thread.join",
    "java/util/concurrent/locks/ReentrantLock.lock",
    "java/util/concurrent/locks/ReentrantLock.lockInterruptibly",
];

/// Methods by which a program can tell whether a thread has begun to wait.
pub const REVEALING: Patterns = &[
    "java/lang/Thread.getState",
    "java/util/concurrent/locks/LockSupport",
    "java/util/concurrent/locks/ReentrantLock.getQueue*",
    "java/util/concurrent/locks/ReentrantLock.hasQueued*",
];

/// Methods that call `toString` on an object of their caller's, which is open even if they are not.
const SHOWING: Patterns = &["java/lang/String.valueOf", "java/util/Formatter$FormatSpecifier.printString"];

/// Classes that are meant to be shared, so that a race in them, or in what they call in the library, is by design.
const THREAD_SAFE: Patterns = &[
    "java/lang/Class*",
    "java/lang/Enum",
    "java/lang/Module*",
    "java/lang/Shutdown",
    "java/lang/String",
    "java/lang/Thread*",
    "java/lang/Throwable",
    "java/lang/invoke/*",
    "java/lang/ref/*",
    "java/lang/reflect/*",
    "java/math/*",
    "java/net/*",
    "java/nio/charset/Charset",
    "java/nio/file/*",
    "java/io/File",
    "java/time/*",
    "java/util/Currency",
    "java/util/ImmutableCollections*",
    "java/util/Locale*",
    "java/util/ResourceBundle*",
    "java/util/TimeZone",
    "java/util/concurrent/*",
    "java/util/logging/*",
    "java/util/regex/Pattern",
    "jdk/*",
    "sun/*",
];

/// Classes that access a variable for their caller, in the mode that it asks for.
pub const ACCESSORS: Patterns = &[
    "java/lang/invoke/*",
    "java/lang/reflect/Field",
    "java/util/concurrent/atomic/Atomic*",
    "jdk/internal/misc/ScopedMemoryAccess",
    "jdk/internal/misc/Unsafe",
    "jdk/internal/reflect/*",
    "sun/misc/Unsafe",
];

/// The fields in which a map keeps its views. Threads that only read the map may each make one.
pub const VIEW_CACHES: [&str; 6] = ["keySet", "values", "entrySet", "navigableKeySet", "descendingMap", "entrySetView"];

/// A method of the library, as `class.method`.
pub struct LibraryMethod(pub String);

impl LibraryMethod {
    /// Whether one of `patterns` covers it.
    pub fn is_in(&self, patterns: &[&str]) -> bool {
        patterns.iter().any(|pattern| match pattern.strip_suffix('*') {
            Some(start) => self.0.starts_with(start),
            None => self.0.strip_prefix(pattern).is_some_and(|rest| rest.is_empty() || rest.starts_with('.')),
        })
    }

    /// Its mode, unless that is its caller's.
    pub fn mode(&self, inside_locks: bool) -> Option<Mode> {
        if self.is_in(UNSEEN) {
            return Some(Mode::Unseen);
        }
        (self.is_in(ATOMIC) || (!inside_locks && self.is_in(LOCKS))).then_some(Mode::Atomic)
    }

    /// Whether it calls `toString` for its caller.
    pub fn shows_objects(&self) -> bool {
        self.is_in(SHOWING)
    }

    /// Whether its races are by design.
    pub fn is_thread_safe(&self) -> bool {
        self.is_in(THREAD_SAFE)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pattern_without_a_star_is_a_whole_name() {
        let is_safe = |name: &str| LibraryMethod(name.into()).is_thread_safe();
        assert!(is_safe("java/lang/String.length") && is_safe("java/lang/ThreadLocal.get"));
        assert!(!is_safe("java/lang/StringBuilder.append") && !is_safe("java/io/FileWriter.write"));
        assert_eq!(LibraryMethod("java/lang/Thread.interrupted".into()).mode(false), None);
    }
}
