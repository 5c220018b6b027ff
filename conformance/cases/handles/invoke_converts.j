; invoke adapts the handle to the descriptor of the call.
;
; Tests: JVMS §6.5.invokevirtual, JVMS §2.9.3
; Expected: exit 0
;   | 1
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    ldc methodhandle invokestatic Main/take(J)V
    iconst_1
    invokevirtual java/lang/invoke/MethodHandle/invoke(I)V
    return
.end method

.method static take(J)V
    lload_0
    invokestatic Main/print(J)V
    return
.end method

.method public static print(J)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    lload_0
    invokevirtual java/io/PrintStream/println(J)V
    return
.end method
