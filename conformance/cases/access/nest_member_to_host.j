; A nest member may use the private members of its host.
;
; Tests: JVMS §5.4.4, JVMS §4.7.28
; Expected: exit 0
;   | 7
; Origin: the specification

.bytecode 55.0
.class public Main
.nesthost Host

.method public static main([Ljava/lang/String;)V
    getstatic Host/x I
    invokestatic Main/print(I)V
    return
.end method

.method public static print(I)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    iload_0
    invokevirtual java/io/PrintStream/println(I)V
    return
.end method

.class Host
.nestmember Main
.field private static x I = 7
