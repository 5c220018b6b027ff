; Two interfaces may not extend each other.
;
; Tests: JVMS §5.3.5, JLS §13.5.3
; Expected: uncaught java.lang.ClassCircularityError
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    ldc class Hen
    return
.end method

.interface public Hen
.implements Egg

.interface public Egg
.implements Hen
