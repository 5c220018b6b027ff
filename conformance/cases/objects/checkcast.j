; checkcast leaves the reference on the stack if its class is the type, extends it or implements it.
;
; Tests: JVMS §6.5.checkcast, JLS §5.1.6.3
; Expected: exit 0
;   | text
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    ldc "text"
    checkcast java/lang/Object
    checkcast java/lang/Comparable
    checkcast java/lang/String
    invokestatic Main/print(Ljava/lang/String;)V
    return
.end method

.method public static print(Ljava/lang/String;)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    aload_0
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
    return
.end method
