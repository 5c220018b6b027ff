; A nest host may use the private members of a class that it lists and that names it.
;
; Tests: JVMS §5.4.4, JVMS §4.7.29
; Expected: exit 0
;   | Member.m
; Origin: the specification

.bytecode 55.0
.class public Main
.nestmember Member

.method public static main([Ljava/lang/String;)V
    new Member
    dup
    invokespecial Member/<init>()V
    invokevirtual Member/m()V
    return
.end method

.class Member
.nesthost Main

.method private <init>()V
    aload_0
    invokespecial java/lang/Object/<init>()V
    return
.end method

.method private m()V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    ldc "Member.m"
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
    return
.end method
