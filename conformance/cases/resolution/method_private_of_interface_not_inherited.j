; A class does not inherit the private methods of its interfaces.
;
; Tests: JVMS §5.4.3.3
; Expected: uncaught java.lang.NoSuchMethodError
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    aconst_null
    invokevirtual Target/m()V
    return
.end method

.interface public Face

.method private m()V
    return
.end method

.class Target
.implements Face
