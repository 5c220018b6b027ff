; new fails if its class is not public and is in another package.
;
; Tests: JVMS §6.5.new, JVMS §5.4.3.1, JVMS §5.4.4
; Expected: uncaught java.lang.IllegalAccessError
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    new p/Hidden
    return
.end method

.class p/Hidden
