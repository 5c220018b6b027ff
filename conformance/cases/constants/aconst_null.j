; aconst_null pushes null, which may stand for any reference type.
;
; Tests: JVMS §6.5.aconst_null, JVMS §2.4
; Expected: exit 0
;   | null
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    aconst_null
    invokestatic Main/print(Ljava/lang/String;)V
    return
.end method

.method public static print(Ljava/lang/String;)V
    aload_0
    ifnonnull Print
    ldc "null"
    astore_0
Print:
    getstatic java/lang/System/out Ljava/io/PrintStream;
    aload_0
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
    return
.end method
