; A method whose return type has changed is another method, even if the new type is a subtype.
;
; Tests: JVMS §5.4.3.3, JLS §13.4.15
; Expected: uncaught java.lang.NoSuchMethodError
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    invokestatic Target/m()Ljava/lang/Object;
    return
.end method

.class Target

.method static m()Ljava/lang/String;
    aconst_null
    areturn
.end method
