; new makes an object of the named class. Running its constructor is a separate instruction.
;
; Tests: JVMS §6.5.new, JVMS §6.5.invokespecial, JVMS §2.9.1, JLS §12.5
; Expected: exit 0
;   | Point.<init>
;   | Point
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    new Point
    dup
    invokespecial Point/<init>()V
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

.class Point

.method <init>()V
    aload_0
    invokespecial java/lang/Object/<init>()V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    ldc "Point.<init>"
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
    return
.end method
