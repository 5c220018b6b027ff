; ireturn from a method that returns char converts the int as i2c does.
;
; Tests: JVMS §6.5.ireturn
; Expected: exit 0
;   | 65535
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    iconst_m1
    invokestatic Main/narrow(I)C
    invokestatic Main/print(I)V  ; 65535
    return
.end method

.method static narrow(I)C
    iload_0
    ireturn
.end method

.method public static print(I)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    iload_0
    invokevirtual java/io/PrintStream/println(I)V
    return
.end method
