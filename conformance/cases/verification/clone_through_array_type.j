; The clone method of an array is public when the reference names the array type.
;
; Tests: JVMS §4.10.1.8, JLS §10.7
; Expected: exit 0
;   | 2
; Origin: the specification
; Remark: verify-array-clone

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    iconst_2
    newarray int
    invokevirtual [I/clone()Ljava/lang/Object;
    checkcast [I
    arraylength
    invokestatic Main/print(I)V
    return
.end method

.method public static print(I)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    iload_0
    invokevirtual java/io/PrintStream/println(I)V
    return
.end method
