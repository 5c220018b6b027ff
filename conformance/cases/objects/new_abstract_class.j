; new refuses an abstract class.
;
; Tests: JVMS §6.5.new, JLS §13.4.1
; Expected: uncaught java.lang.InstantiationError
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    new Shape
    return
.end method

.class abstract Shape
