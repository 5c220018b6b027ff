; A nest lies within one run-time package.
;
; Tests: JVMS §5.4.4
; Expected: uncaught java.lang.IllegalAccessError
; Edition 14: uncaught java.lang.IncompatibleClassChangeError
; Origin: the specification

.bytecode 55.0
.class public Main
.nesthost p/Host

.method public static main([Ljava/lang/String;)V
    invokestatic p/Host/m()V
    return
.end method

.class public p/Host
.nestmember Main

.method private static m()V
    return
.end method
