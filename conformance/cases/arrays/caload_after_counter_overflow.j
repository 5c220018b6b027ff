; A loop whose counter has overflowed before it starts still has its bounds checked. It takes a compiler to get this wrong.
;
; Tests: JVMS §6.5.caload
; Expected: uncaught java.lang.ArrayIndexOutOfBoundsException
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    sipush 332
    newarray char
    sipush 331
    iconst_4
    invokestatic Main/scan([CII)V
    return
.end method

; for (int i = from + 2147483329; i < to + 2147483329; i += 2) { char unused = array[i - 2147483329]; }
.method static scan([CII)V
    iload_1
    ldc 2147483329
    iadd
    istore_3
Next:
    iload_3
    iload_2
    ldc 2147483329
    iadd
    if_icmpge Done
    aload_0
    iload_3
    ldc 2147483329
    isub
    caload
    pop
    iinc 3 2
    goto Next
Done:
    return
.end method
