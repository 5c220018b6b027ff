; A handle of an instance kind must resolve to an instance member.
;
; Tests: JVMS §5.4.3.5
; Expected: uncaught java.lang.IllegalAccessError
; Origin: the specification

.bytecode 52.0
.class public Main
.field static x I

.method public static main([Ljava/lang/String;)V
    ldc methodhandle getfield Main/x I
    return
.end method
