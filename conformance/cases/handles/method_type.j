; ldc of a method type gives a MethodType with the classes of the descriptor.
;
; Tests: JVMS §5.4.3.5, JVMS §6.5.ldc, JVMS §4.4.9
; Expected: exit 0
;   | (long[])String
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    ldc methodtype ([J)Ljava/lang/String;
    invokestatic Main/print(Ljava/lang/Object;)V
    return
.end method

.method public static print(Ljava/lang/Object;)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    aload_0
    invokevirtual java/io/PrintStream/println(Ljava/lang/Object;)V
    return
.end method
