; An interface does not inherit the static methods of its superinterfaces.
;
; Tests: JVMS §5.4.3.4
; Expected: uncaught java.lang.NoSuchMethodError
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    invokestatic interface Near/m()V
    return
.end method

.interface public Far

.method public static m()V
    return
.end method

.interface public Near
.implements Far
