; The result is unboxed and widened to the type of the constant. A long or double needs ldc2_w.
;
; Tests: JVMS §5.4.3.6, JVMS §6.5.ldc, JVMS §6.5.ldc2_w
; Expected: exit 0
;   | 7
;   | 7
; Origin: the specification

.bytecode 55.0
.class public Main
.bootstrap make invokestatic Main/make(Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;Ljava/lang/Class;)Ljava/lang/Object;

.method public static main([Ljava/lang/String;)V
    ldc dynamic make seven I
    invokestatic Main/print(I)V
    ldc2_w dynamic make seven J
    invokestatic Main/print(J)V
    return
.end method

.method static make(Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;Ljava/lang/Class;)Ljava/lang/Object;
    bipush 7
    invokestatic java/lang/Integer/valueOf(I)Ljava/lang/Integer;
    areturn
.end method

.method public static print(I)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    iload_0
    invokevirtual java/io/PrintStream/println(I)V
    return
.end method

.method public static print(J)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    lload_0
    invokevirtual java/io/PrintStream/println(J)V
    return
.end method
