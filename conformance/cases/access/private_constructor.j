; new succeeds on an accessible class. It is the call of a private constructor that fails.
;
; Tests: JVMS §5.4.4, JVMS §6.5.invokespecial
; Expected: uncaught java.lang.IllegalAccessError
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    new Other
    dup
    invokespecial Other/<init>()V
    return
.end method

.class Other

.method private <init>()V
    aload_0
    invokespecial java/lang/Object/<init>()V
    return
.end method
