; An interface must have ACC_ABSTRACT set in any version, but old compilers left it out and HotSpot forgives that
; before version 50.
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

.bytecode 49.0
.interface public Subject
.flags public interface
