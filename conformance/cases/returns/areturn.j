; areturn hands a reference to the caller, and whatever lies beneath it on the stack is discarded.
;
; Tests: JVMS §6.5.areturn, JVMS §2.6.4
; Expected: exit 0
;   | two
;   | 3
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    iconst_3
    invokestatic Main/result()Ljava/lang/String;
    invokestatic Main/print(Ljava/lang/String;)V
    invokestatic Main/print(I)V  ; 3
    return
.end method

.method static result()Ljava/lang/String;
    iconst_5
    ldc "two"
    areturn
.end method

.method public static print(Ljava/lang/String;)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    aload_0
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
    return
.end method

.method public static print(I)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    iload_0
    invokevirtual java/io/PrintStream/println(I)V
    return
.end method
