; A handle of a static kind must resolve to a static member. HotSpot throws what the instruction would.
;
; Tests: JVMS §5.4.3.5
; Expected: uncaught java.lang.IllegalAccessError
; Departure: uncaught java.lang.IncompatibleClassChangeError
; Origin: the specification
; Remark: handle-kind-mismatch

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    ldc methodhandle invokestatic Main/m()V
    return
.end method

.method m()V
    return
.end method
