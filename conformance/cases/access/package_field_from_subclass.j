; A subclass in another package has no access to a member with package access.
;
; Tests: JVMS §5.4.4
; Expected: uncaught java.lang.IllegalAccessError
; Origin: the specification

.bytecode 52.0
.class public Main
.super p/Base

.method public static main([Ljava/lang/String;)V
    getstatic Main/x I
    return
.end method

.class public p/Base
.field static x I
