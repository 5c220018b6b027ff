; Calling a static method of an interface initializes it.
;
; Tests: JVMS §5.5, JVMS §6.5.invokestatic
; Expected: exit 0
;   | Face
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    invokestatic interface Face/m()V
    return
.end method

.interface public Face

.method static <clinit>()V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    ldc "Face"
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
    return
.end method

.method public static m()V
    return
.end method
