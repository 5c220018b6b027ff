; aastore sets one component and aaload reads it back. The component between keeps its default value.
;
; Tests: JVMS §6.5.aastore, JVMS §6.5.aaload, JVMS §6.5.anewarray, JLS §15.10.4
; Expected: exit 0
;   | first
;   | null
;   | last
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    iconst_3
    anewarray java/lang/String
    astore_1

    aload_1
    iconst_0
    ldc "first"
    aastore
    aload_1
    iconst_2
    ldc "last"
    aastore

    aload_1
    iconst_0
    aaload
    invokestatic Main/print(Ljava/lang/String;)V

    aload_1
    iconst_1
    aaload
    invokestatic Main/print(Ljava/lang/String;)V

    aload_1
    iconst_2
    aaload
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
