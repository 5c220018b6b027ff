; A handle of kind 7 may name only the current class and its supertypes.
;
; Tests: JVMS §5.4.3.5
; Expected: uncaught java.lang.IllegalAccessError
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    ldc methodhandle invokespecial java/lang/String/length()I
    return
.end method
