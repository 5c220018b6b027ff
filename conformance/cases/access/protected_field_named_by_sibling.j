; A subclass may not name a protected instance field through a class that is neither above nor below it.
;
; Tests: JVMS §5.4.4
; Expected: uncaught java.lang.IllegalAccessError
; Origin: the specification

.bytecode 52.0
.class public Main
.super p/Base

.method public static main([Ljava/lang/String;)V
    aconst_null
    getfield Sibling/x I
    return
.end method

.class public p/Base
.field protected x I

.class Sibling
.super p/Base
