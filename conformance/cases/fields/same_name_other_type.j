; Two fields may share a name if their descriptors differ.
;
; Tests: JVMS §4.5, JVMS §5.4.3.2
; Expected: exit 0
;   | 1
;   | 2
; Origin: the specification

.bytecode 52.0
.class public Main
.field static x I = 1
.field static x J = 2

.method public static main([Ljava/lang/String;)V
    getstatic Main/x I
    invokestatic Main/print(I)V  ; 1
    getstatic Main/x J
    invokestatic Main/print(J)V  ; 2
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
