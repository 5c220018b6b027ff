; A private method is not accessible to another class of the same package.
;
; Tests: JVMS §5.4.4, JVMS §6.5.invokevirtual
; Expected: uncaught java.lang.IllegalAccessError
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    new Other
    dup
    invokespecial Other/<init>()V
    invokevirtual Other/m()V
    return
.end method

.class Other

.method public <init>()V
    aload_0
    invokespecial java/lang/Object/<init>()V
    return
.end method

.method private m()V
    return
.end method
