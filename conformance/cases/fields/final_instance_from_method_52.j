; The rule for final instance fields names no version, but HotSpot lets any method of a class older than 53 set its
; own.
;
; Tests: JVMS §6.5.putfield
; Expected: uncaught java.lang.IllegalAccessError
; Adopted: exit 0
;   | 1
; Origin: the specification
; Remark: access-final-write-old

.bytecode 52.0
.class public Main
.field final x I

.method public static main([Ljava/lang/String;)V
    new Main
    dup
    invokespecial Main/<init>()V
    dup
    iconst_1
    putfield Main/x I
    getfield Main/x I
    invokestatic Main/print(I)V
    return
.end method

.method public <init>()V
    aload_0
    invokespecial java/lang/Object/<init>()V
    return
.end method

.method public static print(I)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    iload_0
    invokevirtual java/io/PrintStream/println(I)V
    return
.end method
