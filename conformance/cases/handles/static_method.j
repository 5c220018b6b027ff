; A handle of kind 6 behaves as invokestatic. invokeExact takes whatever descriptor the call gives it.
;
; Tests: JVMS §5.4.3.5, JVMS §2.9.3, JVMS §6.5.invokevirtual
; Expected: exit 0
;   | 42
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    ldc methodhandle invokestatic Main/twice(I)I
    bipush 21
    invokevirtual java/lang/invoke/MethodHandle/invokeExact(I)I
    invokestatic Main/print(I)V  ; 42
    return
.end method

.method private static twice(I)I
    iload_0
    iconst_2
    imul
    ireturn
.end method

.method public static print(I)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    iload_0
    invokevirtual java/io/PrintStream/println(I)V
    return
.end method
