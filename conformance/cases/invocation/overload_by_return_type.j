; Methods may differ in nothing but their return type.
;
; Tests: JVMS §4.6, JVMS §5.4.3.3, JVMS §6.5.invokestatic
; Expected: exit 0
;   | 1
;   | text
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    invokestatic Main/m()I
    invokestatic Main/print(I)V  ; 1
    invokestatic Main/m()Ljava/lang/String;
    invokestatic Main/print(Ljava/lang/String;)V
    return
.end method

.method static m()I
    iconst_1
    ireturn
.end method

.method static m()Ljava/lang/String;
    ldc "text"
    areturn
.end method

.method public static print(I)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    iload_0
    invokevirtual java/io/PrintStream/println(I)V
    return
.end method

.method public static print(Ljava/lang/String;)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    aload_0
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
    return
.end method
