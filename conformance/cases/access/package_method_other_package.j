; A method with package access is not accessible from another package.
;
; Tests: JVMS §5.4.4
; Expected: uncaught java.lang.IllegalAccessError
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    invokestatic p/Open/m()V
    return
.end method

.class public p/Open

.method static m()V
    return
.end method
