; Arguments become the first locals in order, a long or double taking two.
;
; Tests: JVMS §6.5.invokestatic, JVMS §2.6.1
; Expected: exit 0
;   | 1
;   | 2
;   | three
;   | 4
;   | 5
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    iconst_1
    ldc2_w 2L
    ldc "three"
    ldc2_w double 4.0
    iconst_5
    invokestatic Main/take(IJLjava/lang/String;DI)V
    return
.end method

.method static take(IJLjava/lang/String;DI)V
    iload_0
    invokestatic Main/print(I)V  ; 1
    lload_1
    invokestatic Main/print(J)V  ; 2
    aload_3
    invokestatic Main/print(Ljava/lang/String;)V
    dload 4
    d2i
    invokestatic Main/print(I)V  ; 4
    iload 6
    invokestatic Main/print(I)V  ; 5
    return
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

.method public static print(Ljava/lang/String;)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    aload_0
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
    return
.end method
