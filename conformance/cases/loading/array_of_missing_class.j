; Creating an array class loads its element type.
;
; Tests: JVMS §5.3.3, JVMS §5.4.3.1
; Expected: uncaught java.lang.NoClassDefFoundError
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    ldc class [[LMissing;
    return
.end method
