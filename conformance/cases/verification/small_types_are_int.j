; boolean, byte, char and short are all int to the verifier, whatever the value.
;
; Tests: JVMS §4.10.1.2, JVMS §2.11.1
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
    sipush 1000
    invokestatic Subject/take(Z)V
    return
.end method

.method static take(Z)V
    return
.end method
