; Every array is an Object, Cloneable and Serializable, and does not take on the interfaces of its components.
;
; Tests: JVMS §6.5.instanceof, JVMS §6.5.checkcast, JLS §10.8
; Expected: exit 0
;   | 1
;   | 1
;   | 1
;   | 0
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    iconst_0
    anewarray java/lang/String
    astore_1

    aload_1
    instanceof java/lang/Object
    invokestatic Main/print(I)V  ; 1
    aload_1
    instanceof java/lang/Cloneable
    invokestatic Main/print(I)V  ; 1
    aload_1
    instanceof java/io/Serializable
    invokestatic Main/print(I)V  ; 1
    aload_1
    instanceof java/lang/Comparable
    invokestatic Main/print(I)V  ; 0
    return
.end method

.method public static print(I)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    iload_0
    invokevirtual java/io/PrintStream/println(I)V
    return
.end method
