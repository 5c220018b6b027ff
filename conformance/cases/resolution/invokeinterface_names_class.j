; An InterfaceMethodref may not name a class.
;
; Tests: JVMS §5.4.3.4, JVMS §6.5.invokeinterface
; Expected: uncaught java.lang.IncompatibleClassChangeError
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    ldc "text"
    invokeinterface java/lang/String/length()I
    return
.end method
