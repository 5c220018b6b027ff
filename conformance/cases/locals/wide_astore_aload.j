; wide gives astore and aload a 16-bit index, so that local 258 is not local 2.
;
; Tests: JVMS §6.5.wide, JVMS §6.5.astore, JVMS §6.5.aload
; Expected: exit 0
;   | two
;   | zero
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    ldc "zero"
    astore_2
    ldc "two"
    wide astore 258

    wide aload 258
    invokestatic Main/print(Ljava/lang/String;)V
    wide aload 2
    invokestatic Main/print(Ljava/lang/String;)V
    return
.end method

.method public static print(Ljava/lang/String;)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    aload_0
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
    return
.end method
