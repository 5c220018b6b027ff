; null passes any checkcast, and the class is not even resolved.
;
; Tests: JVMS §6.5.checkcast
; Expected: exit 0
;   | passed
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    aconst_null
    checkcast Missing
    pop
    getstatic java/lang/System/out Ljava/io/PrintStream;
    ldc "passed"
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
    return
.end method
