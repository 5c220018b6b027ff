; The short forms of astore and aload reach locals 0 to 3.
;
; Tests: JVMS §6.5.astore_n, JVMS §6.5.aload_n, JVMS §2.6.1
; Expected: exit 0
;   | zero
;   | one
;   | two
;   | three
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    ldc "zero"
    astore_0
    ldc "one"
    astore_1
    ldc "two"
    astore_2
    ldc "three"
    astore_3

    aload_0
    invokestatic Main/print(Ljava/lang/String;)V
    aload_1
    invokestatic Main/print(Ljava/lang/String;)V
    aload_2
    invokestatic Main/print(Ljava/lang/String;)V
    aload_3
    invokestatic Main/print(Ljava/lang/String;)V
    return
.end method

.method public static print(Ljava/lang/String;)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    aload_0
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
    return
.end method
