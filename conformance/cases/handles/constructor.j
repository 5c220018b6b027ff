; A handle of kind 8 makes an object, runs its constructor and returns it.
;
; Tests: JVMS §5.4.3.5
; Expected: exit 0
;   | Box
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    ldc methodhandle newinvokespecial Box/<init>()V
    invokevirtual java/lang/invoke/MethodHandle/invokeExact()LBox;
    invokevirtual java/lang/Object/getClass()Ljava/lang/Class;
    invokevirtual java/lang/Class/getName()Ljava/lang/String;
    invokestatic Main/print(Ljava/lang/String;)V
    return
.end method

.method public static print(Ljava/lang/String;)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    aload_0
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
    return
.end method

.class Box

.method public <init>()V
    aload_0
    invokespecial java/lang/Object/<init>()V
    return
.end method
