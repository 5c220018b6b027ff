; Naming a class in ldc, instanceof, checkcast or the creation of an array does not initialize it.
;
; Tests: JVMS §5.5, JLS §12.4.1
; Expected: exit 0
;   | finished
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    ldc class Idle
    instanceof Idle
    iconst_1
    anewarray Idle
    checkcast [LIdle;
    iconst_1
    iconst_1
    multianewarray [[LIdle; 2
    getstatic java/lang/System/out Ljava/io/PrintStream;
    ldc "finished"
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
    return
.end method

.class Idle

.method static <clinit>()V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    ldc "Idle"
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
    return
.end method
