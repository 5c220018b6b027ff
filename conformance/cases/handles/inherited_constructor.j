; A handle of kind 8 must resolve to a constructor of the class that it names. HotSpot throws what the instruction
; would.
;
; Tests: JVMS §5.4.3.5
; Expected: uncaught java.lang.IllegalAccessError
; Departure: uncaught java.lang.NoSuchMethodError
; Origin: the specification
; Remark: handle-kind-mismatch

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    ldc methodhandle newinvokespecial Sub/<init>()V
    return
.end method

.class Base

.method public <init>()V
    aload_0
    invokespecial java/lang/Object/<init>()V
    return
.end method

.class Sub
.super Base
