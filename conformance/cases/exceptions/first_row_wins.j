; The first matching row of the exception table wins, though a later one is narrower and more specific.
;
; Tests: JVMS §2.10, JVMS §4.7.3
; Expected: exit 0
;   | general
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
Outer:
    nop
Inner:
    aconst_null
    athrow
General:
    getstatic java/lang/System/out Ljava/io/PrintStream;
    ldc "general"
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
    return
Specific:
    getstatic java/lang/System/out Ljava/io/PrintStream;
    ldc "specific"
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
    return
    .catch java/lang/Exception from Outer to General using General
    .catch java/lang/NullPointerException from Inner to General using Specific
.end method
