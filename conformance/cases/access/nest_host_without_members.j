; A class cannot join a host that has no NestMembers attribute.
;
; Tests: JVMS §5.4.4
; Expected: uncaught java.lang.IllegalAccessError
; Edition 14: uncaught java.lang.IncompatibleClassChangeError
; Origin: the specification

.bytecode 55.0
.class public Main
.nesthost Host

.method public static main([Ljava/lang/String;)V
    invokestatic Host/m()V
    return
.end method

.class Host

.method private static m()V
    return
.end method
