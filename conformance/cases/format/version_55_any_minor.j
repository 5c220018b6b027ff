; Up to major version 55 the minor version may be anything.
;
; Tests: JVMS §4.1
; Expected: exit 0
;   | accepted
; Edition 11: uncaught java.lang.UnsupportedClassVersionError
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

.bytecode 55.7
.class public Subject

.method public static run()V
    return
.end method
