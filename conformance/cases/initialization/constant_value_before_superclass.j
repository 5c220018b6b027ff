; Constant values are in place before the superclass's initializer runs.
;
; Tests: JVMS §5.5, JVMS §4.7.2
; Expected: exit 0
;   | 42
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    new Sub
    return
.end method

.method public static print(I)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    iload_0
    invokevirtual java/io/PrintStream/println(I)V
    return
.end method

.class Base

.method static <clinit>()V
    getstatic Sub/K I
    invokestatic Main/print(I)V
    return
.end method

.class Sub
.super Base
.field static final K I = 42
