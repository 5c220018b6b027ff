//! The fields of the class library that natives read and write by name. Each class is checked as it is loaded, so a JDK
//! that lacks one stops there, before any native could miss it.

use crate::model::classfile::ClassFile;
use crate::model::machine::Kind::{self, *};
use crate::model::machine::{Attempt, unsupported};
use std::ops::RangeInclusive;

/// A class, the releases in which it has some fields, their kind, and their names.
pub(super) type Row = (&'static str, RangeInclusive<u16>, Kind, &'static str);

const ALL: RangeInclusive<u16> = 17..=25;

/// In the order of the classes' names. It leaves out what only some updates of a release have.
#[rustfmt::skip]
const FIELDS: &[Row] = &[
    ("java/io/File", ALL, Reference, "path"),
    ("java/io/FileDescriptor", ALL, Int, "fd"),
    ("java/io/FileDescriptor", ALL, Boolean, "append"),
    ("java/io/FileInputStream", ALL, Reference, "fd"),
    ("java/io/FileOutputStream", ALL, Reference, "fd"),
    ("java/io/RandomAccessFile", ALL, Reference, "fd"),
    ("java/lang/ApplicationShutdownHooks", ALL, Reference, "hooks"),
    ("java/lang/AssertionStatusDirectives", ALL, Boolean, "deflt"),
    ("java/lang/AssertionStatusDirectives", ALL, Reference, "classes classEnabled packages packageEnabled"),
    ("java/lang/Class", ALL, Reference, "name classData"),
    ("java/lang/Class", ALL, Int, "classRedefinedCount"),
    ("java/lang/ClassFrameInfo", ALL, Reference, "classOrMemberName"),
    ("java/lang/ClassFrameInfo", ALL, Int, "flags"),
    ("java/lang/ClassLoader", ALL, Reference, "name nameAndId parent"),
    ("java/lang/Module", ALL, Reference, "name loader"),
    ("java/lang/ProcessHandleImpl$Info", ALL, Reference, "arguments command commandLine user"),
    ("java/lang/ProcessHandleImpl$Info", ALL, Long, "startTime"),
    ("java/lang/Shutdown", ALL, Reference, "hooks"),
    ("java/lang/StackFrameInfo", 17..=21, Reference, "memberName"),
    ("java/lang/StackFrameInfo", ALL, Int, "bci"),
    ("java/lang/StackFrameInfo", 25..=25, Reference, "name type"),
    ("java/lang/StackStreamFactory$AbstractStackWalker", 17..=21, Long, "mode"),
    ("java/lang/StackStreamFactory$AbstractStackWalker", 25..=25, Int, "mode"),
    ("java/lang/StackTraceElement", ALL, Int, "lineNumber"),
    ("java/lang/StackTraceElement", ALL, Reference, "methodName fileName moduleName moduleVersion declaringClass"),
    ("java/lang/StackTraceElement", ALL, Reference, "declaringClassObject classLoaderName"),
    ("java/lang/System", ALL, Reference, "in out err props"),
    ("java/lang/Thread", 21..=25, Reference, "holder"),
    ("java/lang/Thread", ALL, Long, "eetop tid"),
    ("java/lang/Thread", ALL, Reference, "threadLocals parkBlocker contextClassLoader"),
    ("java/lang/Thread", 17..=17, Int, "priority threadStatus"),
    ("java/lang/Thread", 17..=17, Boolean, "daemon"),
    ("java/lang/Thread", 17..=17, Reference, "group"),
    ("java/lang/Thread", 17..=17, Long, "stackSize"),
    ("java/lang/Thread", 17..=21, Reference, "inheritedAccessControlContext"),
    ("java/lang/Thread$FieldHolder", ALL, Int, "priority threadStatus"),
    ("java/lang/Thread$FieldHolder", ALL, Boolean, "daemon"),
    ("java/lang/Thread$FieldHolder", ALL, Reference, "group"),
    ("java/lang/Thread$FieldHolder", ALL, Long, "stackSize"),
    ("java/lang/Throwable", ALL, Reference, "backtrace"),
    ("java/lang/Throwable", ALL, Int, "depth"),
    ("java/lang/instrument/ClassDefinition", ALL, Reference, "mClass mClassFile"),
    ("java/lang/invoke/CallSite", ALL, Reference, "target"),
    ("java/lang/invoke/MemberName", ALL, Reference, "clazz name type"),
    ("java/lang/invoke/MemberName", ALL, Int, "flags"),
    ("java/lang/invoke/MethodType", ALL, Reference, "ptypes rtype"),
    ("java/lang/invoke/ResolvedMethodName", 25..=25, Reference, "vmholder"),
    ("java/lang/management/MemoryUsage", ALL, Long, "init used committed max"),
    ("java/lang/ref/Finalizer", 21..=25, Boolean, "ENABLED"),
    ("java/lang/ref/Finalizer", ALL, Reference, "queue prev"),
    ("java/lang/ref/Reference", ALL, Reference, "referent queue discovered"),
    ("java/lang/reflect/Constructor", ALL, Reference, "clazz parameterTypes exceptionTypes signature annotations"),
    ("java/lang/reflect/Constructor", ALL, Reference, "parameterAnnotations"),
    ("java/lang/reflect/Constructor", ALL, Int, "slot modifiers"),
    ("java/lang/reflect/Field", ALL, Reference, "clazz name type signature annotations"),
    ("java/lang/reflect/Field", ALL, Int, "slot modifiers"),
    ("java/lang/reflect/Field", ALL, Boolean, "trustedFinal"),
    ("java/lang/reflect/Method", ALL, Reference, "clazz name returnType parameterTypes exceptionTypes signature"),
    ("java/lang/reflect/Method", ALL, Reference, "annotations parameterAnnotations annotationDefault"),
    ("java/lang/reflect/Method", ALL, Int, "slot modifiers"),
    ("java/lang/reflect/Parameter", ALL, Reference, "name executable"),
    ("java/lang/reflect/Parameter", ALL, Int, "modifiers index"),
    ("java/lang/reflect/RecordComponent", ALL, Reference, "clazz name type accessor signature annotations"),
    ("java/lang/reflect/RecordComponent", ALL, Reference, "typeAnnotations"),
    ("java/net/URL", ALL, Reference, "path"),
    ("java/nio/Buffer", ALL, Long, "address"),
    ("java/security/AccessControlContext", ALL, Reference, "context"),
    ("java/security/AccessControlContext", 17..=21, Boolean, "isPrivileged isAuthorized"),
    ("java/security/AccessControlContext", 17..=21, Reference, "privilegedContext"),
    ("java/security/CodeSource", ALL, Reference, "location"),
    ("java/security/ProtectionDomain", ALL, Reference, "codesource"),
    ("java/util/Hashtable", ALL, Reference, "table"),
    ("java/util/Hashtable$Entry", ALL, Reference, "value next"),
    ("java/util/IdentityHashMap", ALL, Reference, "table"),
    ("java/util/Properties", ALL, Reference, "map"),
    ("java/util/concurrent/ConcurrentHashMap", ALL, Reference, "table"),
    ("java/util/concurrent/ConcurrentHashMap$Node", ALL, Reference, "key val next"),
    ("java/util/concurrent/ConcurrentHashMap$TreeBin", ALL, Reference, "first"),
    ("java/util/concurrent/locks/AbstractOwnableSynchronizer", ALL, Reference, "exclusiveOwnerThread"),
    ("java/util/zip/Inflater", ALL, Int, "inputConsumed outputConsumed"),
    ("jdk/internal/loader/NativeLibraries$NativeLibraryImpl", ALL, Long, "handle"),
    ("jdk/internal/misc/Signal", ALL, Reference, "handlers"),
    ("jdk/internal/misc/UnsafeConstants", ALL, Int, "ADDRESS_SIZE0 PAGE_SIZE"),
    ("jdk/internal/misc/UnsafeConstants", ALL, Boolean, "UNALIGNED_ACCESS"),
    ("jdk/internal/reflect/ConstantPool", ALL, Reference, "constantPoolOop"),
    ("sun/instrument/InstrumentationImpl", ALL, Reference, "mTransformerManager mRetransfomableTransformerManager"),
    ("sun/instrument/TransformerManager", ALL, Reference, "mTransformerList"),
    ("sun/launcher/LauncherHelper", 25..=25, Boolean, "noArgMain"),
    ("sun/management/VMManagementImpl", ALL, Boolean, "objectMonitorUsageSupport synchronizerUsageSupport"),
    ("sun/nio/ch/FileChannelImpl", ALL, Reference, "fd"),
    ("sun/nio/ch/FileKey", ALL, Long, "st_dev st_ino"),
    ("sun/nio/fs/UnixFileAttributes", ALL, Int, "st_mode st_nlink st_uid st_gid"),
    ("sun/nio/fs/UnixFileAttributes", ALL, Long, "st_ino st_dev st_rdev st_size st_atime_sec st_atime_nsec"),
    ("sun/nio/fs/UnixFileAttributes", ALL, Long, "st_mtime_sec st_mtime_nsec st_ctime_sec st_ctime_nsec"),
    ("sun/nio/fs/UnixFileAttributes", ALL, Long, "st_birthtime_sec"),
    ("sun/nio/fs/UnixFileStoreAttributes", ALL, Long, "f_frsize f_blocks f_bfree f_bavail"),
    ("sun/nio/fs/UnixMountEntry", ALL, Reference, "name dir fstype opts"),
];

/// Ends the run if the class in `file`, which the bootstrap class loader is about to define, lacks a field that the
/// natives or the model need.
pub(super) fn check(release: u16, file: &ClassFile) -> Attempt<()> {
    let class = file.name();
    let ours = FIELDS[FIELDS.partition_point(|row| row.0 < class)..].iter().take_while(|row| row.0 == class);
    let rows = ours.chain(super::library::FIELDS.iter().filter(|row| row.0 == class));
    let has = |name: &str, kind| {
        let mut fields = file.fields.iter();
        fields.any(|info| file.utf8(info.name_index) == name && Kind::of(file.utf8(info.descriptor_index)) == kind)
    };
    for &(_, _, kind, names) in rows.filter(|row| row.1.contains(&release)) {
        if let Some(name) = names.split(' ').find(|name| !has(name, kind)) {
            return unsupported(format!("a JDK without the {} field {class}.{name}", kind.name()));
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_classes_are_in_order() {
        assert!(super::FIELDS.is_sorted_by_key(|row| row.0));
    }
}
