; Names need not be Java identifiers, and a field may have angle brackets in its name.
;
; Tests: JVMS §4.2.2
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
.field static <9-x> I

.method public static run()V
    invokestatic Subject/+*!()V
    return
.end method

.method static +*!()V
    getstatic Subject/<9-x> I
    return
.end method
