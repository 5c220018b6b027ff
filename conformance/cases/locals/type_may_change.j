; A local has no fixed type. Overwriting half of a long loses the long, and leaves the new value usable.
;
; Tests: JVMS §2.6.1, JVMS §6.5.lstore, JVMS §6.5.istore
; Expected: exit 0
;   | 4
;   | text
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    lconst_1
    lstore_1
    iconst_4
    istore_2
    iload_2
    invokestatic Main/print(I)V  ; 4

    ldc "text"
    astore_2
    aload_2
    invokestatic Main/print(Ljava/lang/String;)V
    return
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
