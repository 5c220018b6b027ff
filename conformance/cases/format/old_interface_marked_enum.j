; An interface may not have ACC_ENUM set in any version, but HotSpot ignores that bit before version 49.
;
; Tests: JVMS §4.1
; Expected: uncaught java.lang.ClassFormatError
; Adopted: exit 0
;   | loaded
; Origin: the specification
; Remark: format-old-flags

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    ldc class Subject
    getstatic java/lang/System/out Ljava/io/PrintStream;
    ldc "loaded"
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
    return
.end method

.bytecode 48.0
.interface public Subject
.flags public interface abstract enum
