; Arrays of primitives are not covariant.
;
; Tests: JVMS §6.5.instanceof, JVMS §6.5.checkcast
; Expected: exit 0
;   | 1
;   | 0
;   | 0
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    iconst_0
    newarray int
    astore_1

    aload_1
    instanceof [I
    invokestatic Main/print(I)V  ; 1
    aload_1
    instanceof [J
    invokestatic Main/print(I)V  ; 0
    aload_1
    instanceof [Ljava/lang/Object;
    invokestatic Main/print(I)V  ; 0
    return
.end method

.method public static print(I)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    iload_0
    invokevirtual java/io/PrintStream/println(I)V
    return
.end method
