; From version 51, <clinit> takes no arguments.
;
; Tests: JVMS §4.6, JVMS §2.9.2, JVMS §5.3.5
; Expected: uncaught java.lang.ClassFormatError
; Edition 8: exit 0
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    invokestatic Subject/run()V
    return
.end method

.bytecode 51.0
.class public Subject

.method public static run()V
    return
.end method

.method static <clinit>(I)V
    return
.end method
