; Nothing forbids a class to list an interface twice, but HotSpot refuses it.
;
; Tests: JVMS §4.1
; Expected: exit 0
;   | accepted
; Adopted: uncaught java.lang.ClassFormatError
; Origin: the specification
; Remark: format-extra-checks

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    invokestatic Subject/run()V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    ldc "accepted"
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
    return
.end method

.class public Subject
.implements java/lang/Cloneable
.implements java/lang/Cloneable

.method public static run()V
    return
.end method
