; The rule for final static fields names no version, but HotSpot lets any method of a class older than 53 set its own.
;
; Tests: JVMS §6.5.putstatic
; Expected: uncaught java.lang.IllegalAccessError
; Adopted: exit 0
;   | 1
; Origin: the specification
; Remark: access-final-write-old

.bytecode 52.0
.class public Main
.field static final x I

.method public static main([Ljava/lang/String;)V
    iconst_1
    putstatic Main/x I
    getstatic Main/x I
    invokestatic Main/print(I)V
    return
.end method

.method public static print(I)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    iload_0
    invokevirtual java/io/PrintStream/println(I)V
    return
.end method
