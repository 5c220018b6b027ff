; A public class is inaccessible if its module does not export its package.
;
; Tests: JVMS §5.4.4, JVMS §5.3.6
; Expected: uncaught java.lang.IllegalAccessError
; Origin: the specification

.bytecode 53.0
.class public Main

.method public static main([Ljava/lang/String;)V
    ldc class jdk/internal/misc/VM
    return
.end method
