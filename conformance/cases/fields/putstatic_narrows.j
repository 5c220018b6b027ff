; putstatic truncates an int to a byte, char or short field, and keeps the lowest bit for a boolean.
;
; Tests: JVMS §6.5.putstatic, JVMS §2.3.4
; Expected: exit 0
;   | -128
;   | 65535
;   | -32768
;   | 0
;   | 1
; Origin: the specification
; Remark: num-narrow-small-fields

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    sipush 384
    putstatic Holder/b B
    getstatic Holder/b B
    invokestatic Main/print(I)V  ; -128

    iconst_m1
    putstatic Holder/c C
    getstatic Holder/c C
    invokestatic Main/print(I)V  ; 65535

    ldc 98304
    putstatic Holder/s S
    getstatic Holder/s S
    invokestatic Main/print(I)V  ; -32768

    iconst_2
    putstatic Holder/z Z
    getstatic Holder/z Z
    invokestatic Main/print(I)V  ; 0

    iconst_3
    putstatic Holder/z Z
    getstatic Holder/z Z
    invokestatic Main/print(I)V  ; 1
    return
.end method

.method public static print(I)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    iload_0
    invokevirtual java/io/PrintStream/println(I)V
    return
.end method

.class Holder
.field static b B
.field static c C
.field static s S
.field static z Z
