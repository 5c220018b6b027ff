; An interface is not a subclass of Object, so it has no access to Object's protected methods.
;
; Tests: JVMS §5.4.4
; Expected: uncaught java.lang.IllegalAccessError
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    aconst_null
    invokestatic interface Face/copy(LFace;)V
    return
.end method

.interface Face

.method public static copy(LFace;)V
    aload_0
    invokevirtual java/lang/Object/clone()Ljava/lang/Object;
    return
.end method
