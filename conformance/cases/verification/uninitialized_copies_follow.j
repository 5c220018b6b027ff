; A constructor call initializes every copy of the reference, in locals and on the stack.
;
; Tests: JVMS §4.10.1.9
; Expected: exit 0
;   | accepted
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    invokestatic Subject/run()V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    ldc "accepted"
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
    return
.end method

.class public Subject

.method public static run()V
    new java/lang/Object
    dup
    dup
    astore_0
    invokespecial java/lang/Object/<init>()V
    aload_0
    invokevirtual java/lang/Object/equals(Ljava/lang/Object;)Z
    return
.end method
