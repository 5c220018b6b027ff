; invokeinterface fails if lookup finds nothing in the interface, whatever the receiver has.
;
; Tests: JVMS §6.5.invokeinterface, JVMS §5.4.3.4, JLS §13.5.4
; Expected: uncaught java.lang.NoSuchMethodError
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    ldc "text"
    invokeinterface java/lang/Comparable/length()I
    return
.end method
