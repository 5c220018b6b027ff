; The rules for names do not depend on the version, but before version 49 HotSpot demands Java identifiers.
;
; Tests: JVMS §4.2.2
; Expected: exit 0
;   | accepted
; Adopted: uncaught java.lang.ClassFormatError
; Origin: the specification
; Remark: format-old-names

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    invokestatic Subject/run()V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    ldc "accepted"
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
    return
.end method

.bytecode 48.0
.class public Subject
.field a-b I

.method public static run()V
    return
.end method
