; Resolving a handle does not initialize its class. The first invocation does.
;
; Tests: JVMS §5.5, JVMS §5.4.3.5
; Expected: exit 0
;   | resolved
;   | Target
;   | Target.m
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    ldc methodhandle invokestatic Target/m()V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    ldc "resolved"
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
    invokevirtual java/lang/invoke/MethodHandle/invokeExact()V
    return
.end method

.class Target

.method static <clinit>()V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    ldc "Target"
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
    return
.end method

.method static m()V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    ldc "Target.m"
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
    return
.end method
