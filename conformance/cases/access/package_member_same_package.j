; Members with package access, and protected ones too, are accessible within their package.
;
; Tests: JVMS §5.4.4
; Expected: exit 0
;   | Other.m
;   | Other.guarded
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    invokestatic Other/m()V
    invokestatic Other/guarded()V
    return
.end method

.class Other

.method static m()V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    ldc "Other.m"
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
    return
.end method

.method protected static guarded()V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    ldc "Other.guarded"
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
    return
.end method
