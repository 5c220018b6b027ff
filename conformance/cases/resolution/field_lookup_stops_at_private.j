; Lookup ignores access. It stops at a private field, although a public one lies beyond.
;
; Tests: JVMS §5.4.3.2, JVMS §5.4.4, JLS §13.4.8
; Expected: uncaught java.lang.IllegalAccessError
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    getstatic Sub/x I
    return
.end method

.class Base
.field public static x I

.class Sub
.super Base
.field private static x I
