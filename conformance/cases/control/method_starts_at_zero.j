; Execution of a method begins with its first byte, whatever the line numbers or the exception table say.
;
; Tests: JVMS §6.5.invokestatic, JVMS §2.5.1, JVMS §4.7.3
; Expected: exit 0
;   | first
;   | second
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    invokestatic Main/m()V
    return
.end method

.method static m()V
    .line 20
    getstatic java/lang/System/out Ljava/io/PrintStream;
    ldc "first"
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
Later:
    .line 10
    getstatic java/lang/System/out Ljava/io/PrintStream;
    ldc "second"
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
End:
    return
Handler:
    athrow
    .catch all from Later to End using Handler
.end method
