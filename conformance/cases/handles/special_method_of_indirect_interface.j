; A handle of kind 7 may name an interface only if it is a direct superinterface. HotSpot throws what the instruction would.
;
; Tests: JVMS §5.4.3.5
; Expected: uncaught java.lang.IllegalAccessError
; Departure: uncaught java.lang.IncompatibleClassChangeError
; Origin: the specification
; Remark: handle-kind-mismatch

.bytecode 52.0
.class public Main
.implements Near

.method public static main([Ljava/lang/String;)V
    ldc methodhandle invokespecial interface Far/m()V
    return
.end method

.interface Near
.implements Far

.interface Far

.method public m()V
    return
.end method
