; One array type is a subtype of another if its component type is.
;
; Tests: JVMS §6.5.instanceof, JVMS §6.5.checkcast
; Expected: exit 0
;   | 1
;   | 0
;   | 1
;   | 1
;   | 0
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    iconst_0
    anewarray java/lang/String
    instanceof [Ljava/lang/CharSequence;
    invokestatic Main/print(I)V  ; 1

    iconst_0
    anewarray java/lang/Object
    instanceof [Ljava/lang/String;
    invokestatic Main/print(I)V  ; 0

    iconst_0
    anewarray java/lang/Runnable
    instanceof [Ljava/lang/Object;
    invokestatic Main/print(I)V  ; 1

    iconst_0
    anewarray [I
    instanceof [Ljava/lang/Cloneable;
    invokestatic Main/print(I)V  ; 1

    iconst_0
    anewarray [Ljava/lang/String;
    instanceof [[[Ljava/lang/Object;
    invokestatic Main/print(I)V  ; 0
    return
.end method

.method public static print(I)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    iload_0
    invokevirtual java/io/PrintStream/println(I)V
    return
.end method
