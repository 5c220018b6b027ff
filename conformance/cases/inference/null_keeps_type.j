; Merging with null leaves a type as it is.
;
; Tests: JVMS §4.10.2.2
; Expected: exit 0
;   | 4
; Origin: the specification

.bytecode 49.0
.class public Main

.method public static main([Ljava/lang/String;)V
    invokestatic Subject/run()V
    return
.end method

.method public static print(I)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    iload_0
    invokevirtual java/io/PrintStream/println(I)V
    return
.end method

.class public Subject

.method public static run()V
    iconst_0
    ifne Other
    ldc "text"
    goto Join
Other:
    aconst_null
Join:
    invokevirtual java/lang/String/length()I
    invokestatic Main/print(I)V
    return
.end method
