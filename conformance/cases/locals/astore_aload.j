; astore and aload move a reference to and from the local that their operand names. Loading leaves the local as it is.
;
; Tests: JVMS §6.5.astore, JVMS §6.5.aload, JVMS §2.6.1
; Expected: exit 0
;   | zero
;   | two
;   | zero
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    ldc "zero"
    astore 4
    ldc "two"
    astore 6

    aload 4
    invokestatic Main/print(Ljava/lang/String;)V
    aload 6
    invokestatic Main/print(Ljava/lang/String;)V
    aload 4
    invokestatic Main/print(Ljava/lang/String;)V
    return
.end method

.method public static print(Ljava/lang/String;)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    aload_0
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
    return
.end method
