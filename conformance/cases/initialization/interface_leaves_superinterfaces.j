; Initializing an interface initializes no superinterface, not even one with a default method.
;
; Tests: JVMS §5.5
; Expected: exit 0
;   | Near
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    getstatic Near/x I
    return
.end method

.interface public Far

.method static <clinit>()V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    ldc "Far"
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
    return
.end method

.method public m()V
    return
.end method

.interface public Near
.implements Far
.field public static final x I

.method static <clinit>()V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    ldc "Near"
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
    return
.end method
