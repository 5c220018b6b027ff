; A string constant may hold NUL, a surrogate pair and a lone surrogate. Each char is encoded on its own.
;
; Tests: JVMS §4.4.7, JVMS §5.1, JVMS §6.5.ldc
; Expected: exit 0
;   | 5
;   | 0
;   | 233
;   | 56832
;   | 55296
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    ldc "\u0000\u00e9\ud83d\ude00\ud800"
    astore_1

    aload_1
    invokevirtual java/lang/String/length()I
    invokestatic Main/print(I)V  ; 5

    aload_1
    iconst_0
    invokevirtual java/lang/String/charAt(I)C
    invokestatic Main/print(I)V  ; 0

    aload_1
    iconst_1
    invokevirtual java/lang/String/charAt(I)C
    invokestatic Main/print(I)V  ; 233

    aload_1
    iconst_3
    invokevirtual java/lang/String/charAt(I)C
    invokestatic Main/print(I)V  ; 56832

    aload_1
    iconst_4
    invokevirtual java/lang/String/charAt(I)C
    invokestatic Main/print(I)V  ; 55296
    return
.end method

.method public static print(I)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    iload_0
    invokevirtual java/io/PrintStream/println(I)V
    return
.end method
