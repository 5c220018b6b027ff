; A class can have a handle only to what it could use directly.
;
; Tests: JVMS §5.4.3.5, JVMS §5.4.4
; Expected: uncaught java.lang.IllegalAccessError
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    ldc methodhandle invokestatic Other/m()V
    return
.end method

.class Other

.method private static m()V
    return
.end method
