; ldc of a class or array type pushes its Class object.
;
; Tests: JVMS §6.5.ldc, JVMS §5.4.3.1
; Expected: exit 0
;   | Main
;   | [[I
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    ldc class Main
    invokevirtual java/lang/Class/getName()Ljava/lang/String;
    invokestatic Main/print(Ljava/lang/String;)V

    ldc class [[I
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
