; A final field that was resolved for reading still cannot be written.
;
; Tests: JVMS §5.4.3, JVMS §6.5.putstatic
; Expected: uncaught java.lang.IllegalAccessError
;   | 1
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    getstatic Owner/x I
    invokestatic Main/print(I)V
    iconst_2
    putstatic Owner/x I
    return
.end method

.method public static print(I)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    iload_0
    invokevirtual java/io/PrintStream/println(I)V
    return
.end method

.class Owner
.field static final x I = 1
