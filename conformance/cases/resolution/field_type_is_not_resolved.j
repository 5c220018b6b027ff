; Resolving a field does not load the class in its descriptor.
;
; Tests: JVMS §5.4.3.2
; Expected: exit 0
;   | resolved
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    getstatic Holder/x LMissing;
    pop
    getstatic java/lang/System/out Ljava/io/PrintStream;
    ldc "resolved"
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
    return
.end method

.class Holder
.field static x LMissing;
