; A host cannot draw in a class that does not name it.
;
; Tests: JVMS §5.4.4
; Expected: uncaught java.lang.IllegalAccessError
; Origin: the specification

.bytecode 55.0
.class public Main
.nestmember Member

.method public static main([Ljava/lang/String;)V
    invokestatic Member/m()V
    return
.end method

.class Member

.method private static m()V
    return
.end method
