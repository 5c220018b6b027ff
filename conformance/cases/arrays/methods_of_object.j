; An array type inherits the methods of Object, and a method reference may name it.
;
; Tests: JVMS §6.5.invokevirtual, JVMS §5.4.3.3, JLS §10.7
; Expected: exit 0
;   | true
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    iconst_0
    newarray int
    dup
    invokevirtual [I/equals(Ljava/lang/Object;)Z
    invokestatic Main/print(Z)V  ; true
    return
.end method

.method public static print(Z)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    iload_0
    invokevirtual java/io/PrintStream/println(Z)V
    return
.end method
