; Resolving a method does not load the classes in its descriptor.
;
; Tests: JVMS §5.4.3.3
; Expected: exit 0
;   | called
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    aconst_null
    invokestatic Target/m(LMissing;)V
    return
.end method

.class Target

.method static m(LMissing;)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    ldc "called"
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
    return
.end method
