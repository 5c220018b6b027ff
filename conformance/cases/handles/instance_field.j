; Handles of kinds 3 and 1 behave as putfield and getfield.
;
; Tests: JVMS §5.4.3.5, JVMS §4.4.8
; Expected: exit 0
;   | 7
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    new Box
    dup
    invokespecial Box/<init>()V
    astore_1

    ldc methodhandle putfield Box/x J
    aload_1
    ldc2_w 7L
    invokevirtual java/lang/invoke/MethodHandle/invokeExact(LBox;J)V

    ldc methodhandle getfield Box/x J
    aload_1
    invokevirtual java/lang/invoke/MethodHandle/invokeExact(LBox;)J
    invokestatic Main/print(J)V  ; 7
    return
.end method

.method public static print(J)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    lload_0
    invokevirtual java/io/PrintStream/println(J)V
    return
.end method

.class Box
.field x J

.method public <init>()V
    aload_0
    invokespecial java/lang/Object/<init>()V
    return
.end method
