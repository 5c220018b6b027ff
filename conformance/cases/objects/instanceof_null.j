; null is an instance of nothing, and the class is not even resolved.
;
; Tests: JVMS §6.5.instanceof, JLS §15.20.2
; Expected: exit 0
;   | 0
;   | 0
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    aconst_null
    instanceof java/lang/Object
    invokestatic Main/print(I)V  ; 0
    aconst_null
    instanceof Missing
    invokestatic Main/print(I)V  ; 0
    return
.end method

.method public static print(I)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    iload_0
    invokevirtual java/io/PrintStream/println(I)V
    return
.end method
