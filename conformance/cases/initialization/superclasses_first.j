; Superclasses are initialized from the top down.
;
; Tests: JVMS §5.5, JLS §12.4.1
; Expected: exit 0
;   | Top
;   | Middle
;   | Bottom
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    new Bottom
    return
.end method

.class Top

.method static <clinit>()V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    ldc "Top"
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
    return
.end method

.class Middle
.super Top

.method static <clinit>()V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    ldc "Middle"
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
    return
.end method

.class Bottom
.super Middle

.method static <clinit>()V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    ldc "Bottom"
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
    return
.end method
