; A reference that failed to resolve fails in the same way each time.
;
; Tests: JVMS §5.4.3
; Expected: uncaught java.lang.NoSuchFieldError
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
First:
    getstatic Main/absent I
    return
Second:
    getstatic Main/absent I
    return
    .catch java/lang/NoSuchFieldError from First to Second using Second
.end method
