; Lookup ignores access. It stops at a private method, although a public one lies beyond.
;
; Tests: JVMS §5.4.3.3, JVMS §5.4.4
; Expected: uncaught java.lang.IllegalAccessError
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    invokestatic Sub/m()V
    return
.end method

.class Base

.method public static m()V
    return
.end method

.class Sub
.super Base

.method private static m()V
    return
.end method
