; An interface has no constructor.
;
; Tests: JVMS §4.6, JVMS §2.9.1, JVMS §5.3.5
; Expected: uncaught java.lang.ClassFormatError
; Edition 8: exit 0
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    invokestatic interface Subject/run()V
    return
.end method

.interface public Subject

.method public static run()V
    return
.end method

.method public <init>()V
    aload_0
    invokespecial java/lang/Object/<init>()V
    return
.end method
