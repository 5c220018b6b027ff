; Each class that a method type mentions must be accessible.
;
; Tests: JVMS §5.4.3.5, JVMS §5.4.4
; Expected: uncaught java.lang.IllegalAccessError
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    ldc methodtype ()Lp/Hidden;
    return
.end method

.class p/Hidden
