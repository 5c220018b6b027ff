; There is one array class for each component type, however it comes to be needed.
;
; Tests: JVMS §5.3.3
; Expected: exit 0
;   | same
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    iconst_0
    anewarray [I
    invokevirtual java/lang/Object/getClass()Ljava/lang/Class;
    ldc class [[I
    if_acmpne Differ
    getstatic java/lang/System/out Ljava/io/PrintStream;
    ldc "same"
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
Differ:
    return
.end method
