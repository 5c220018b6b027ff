; invokeinterface can reach a final method of Object, which no interface could declare.
;
; Tests: JVMS §5.4.3.4, JVMS §6.5.invokeinterface
; Expected: exit 0
;   | java.lang.String
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    ldc "text"
    invokeinterface java/lang/Comparable/getClass()Ljava/lang/Class;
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
