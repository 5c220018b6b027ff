; Two members of a nest may use each other's private members. The host is loaded but not initialized.
;
; Tests: JVMS §5.4.4
; Expected: exit 0
;   | Sibling.m
; Origin: the specification

.bytecode 55.0
.class public Main
.nesthost Host

.method public static main([Ljava/lang/String;)V
    invokestatic Sibling/m()V
    return
.end method

.class Host
.nestmember Main
.nestmember Sibling

.method static <clinit>()V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    ldc "Host"
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
    return
.end method

.class Sibling
.nesthost Host

.method private static m()V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    ldc "Sibling.m"
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
    return
.end method
