; invokestatic fails if the class that it names cannot be loaded.
;
; Tests: JVMS §6.5.invokestatic, JVMS §5.4.3.3
; Expected: uncaught java.lang.NoClassDefFoundError
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    invokestatic Missing/m()V
    return
.end method
