; A private or static method overrides nothing, so it may share the name of a final method.
;
; Tests: JVMS §5.3.5, JVMS §5.4.5
; Expected: exit 0
;   | accepted
; Origin: the specification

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
.super Base

.method public static run()V
    return
.end method

.method private a()V
    return
.end method

.method public static b()V
    return
.end method

.class Base

.method public final a()V
    return
.end method

.method public final b()V
    return
.end method
