; Each instruction makes its own linking checks, even on a reference that another has resolved.
;
; Tests: JVMS §5.4.3, JVMS §6.5.getstatic, JVMS §6.5.getfield
; Expected: uncaught java.lang.IncompatibleClassChangeError
;   | 1
; Origin: the specification

.bytecode 52.0
.class public Main
.field static x I = 1

.method public static main([Ljava/lang/String;)V
    getstatic Main/x I
    invokestatic Main/print(I)V
    aconst_null
    getfield Main/x I
    return
.end method

.method public static print(I)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    iload_0
    invokevirtual java/io/PrintStream/println(I)V
    return
.end method
