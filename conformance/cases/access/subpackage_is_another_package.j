; Packages do not nest: p/q has no more access to p than any other package has.
;
; Tests: JVMS §5.4.4, JVMS §5.3
; Expected: uncaught java.lang.IllegalAccessError
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    invokestatic p/q/Inner/run()V
    return
.end method

.class p/Hidden

.class public p/q/Inner

.method public static run()V
    new p/Hidden
    return
.end method
