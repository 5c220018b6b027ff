; Flag bits that have no meaning are ignored.
;
; Tests: JVMS §4.1, JVMS §4.5, JVMS §4.6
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

.class public 0x0100 Subject
.field 0x0200 x I

.method public static run()V
    return
.end method

.method 0x2000 m()V
    return
.end method
