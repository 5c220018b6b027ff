; invokestatic fails if lookup finds nothing, and does not initialize the class.
;
; Tests: JVMS §6.5.invokestatic, JVMS §5.4.3.3
; Expected: uncaught java.lang.NoSuchMethodError
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    invokestatic Target/absent()V
    return
.end method

.class Target

.method static <clinit>()V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    ldc "Target"
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
    return
.end method
