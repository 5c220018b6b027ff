; Equal string constants are one object, even in different classes.
;
; Tests: JVMS §5.1, JVMS §6.5.ldc
; Expected: exit 0
;   | same
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    ldc "shared"
    invokestatic Other/text()Ljava/lang/String;
    if_acmpne Differ
    getstatic java/lang/System/out Ljava/io/PrintStream;
    ldc "same"
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
Differ:
    return
.end method

.class Other

.method static text()Ljava/lang/String;
    ldc "shared"
    areturn
.end method
