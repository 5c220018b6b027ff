; wide gives istore and iload a 16-bit index, so that local 258 is not local 2.
;
; Tests: JVMS §6.5.wide, JVMS §6.5.istore, JVMS §6.5.iload
; Expected: exit 0
;   | 2147483647
;   | 7
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    bipush 7
    istore_2
    ldc 2147483647
    wide istore 258

    wide iload 258
    invokestatic Main/print(I)V  ; 2147483647
    wide iload 2
    invokestatic Main/print(I)V  ; 7
    return
.end method

.method public static print(I)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    iload_0
    invokevirtual java/io/PrintStream/println(I)V
    return
.end method
