; ireturn from a method that returns byte converts the int as i2b does.
;
; Tests: JVMS §6.5.ireturn
; Expected: exit 0
;   | -128
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    sipush 384
    invokestatic Main/narrow(I)B
    invokestatic Main/print(I)V  ; -128
    return
.end method

.method static narrow(I)B
    iload_0
    ireturn
.end method

.method public static print(I)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    iload_0
    invokevirtual java/io/PrintStream/println(I)V
    return
.end method
