; ireturn from a method that returns short converts the int as i2s does.
;
; Tests: JVMS §6.5.ireturn
; Expected: exit 0
;   | -32768
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    ldc 98304
    invokestatic Main/narrow(I)S
    invokestatic Main/print(I)V  ; -32768
    return
.end method

.method static narrow(I)S
    iload_0
    ireturn
.end method

.method public static print(I)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    iload_0
    invokevirtual java/io/PrintStream/println(I)V
    return
.end method
