; The class is initialized before its native method is bound, which gives it the chance to load a library.
;
; Tests: JVMS §6.5.invokestatic, JVMS §5.5, JVMS §5.6
; Expected: uncaught java.lang.UnsatisfiedLinkError
;   | Target
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    invokestatic Target/unbound()V
    return
.end method

.class Target

.method static <clinit>()V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    ldc "Target"
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
    return
.end method

.method static native unbound()V
.end method
