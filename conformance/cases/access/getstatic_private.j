; getstatic may not use a private field of another class.
;
; Tests: JVMS §6.5.getstatic, JVMS §5.4.4, JLS §13.4.7
; Expected: uncaught java.lang.IllegalAccessError
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    getstatic Holder/x I
    return
.end method

.class Holder
.field private static x I
