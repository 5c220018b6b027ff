; The nest attributes mean nothing in a class file older than version 55.
;
; Tests: JVMS §5.4.4, JVMS §4.7
; Expected: uncaught java.lang.IllegalAccessError
; Origin: the specification

.bytecode 54.0
.class public Main
.nesthost Host

.method public static main([Ljava/lang/String;)V
    invokestatic Host/m()V
    return
.end method

.bytecode 55.0
.class Host
.nestmember Main

.method private static m()V
    return
.end method
