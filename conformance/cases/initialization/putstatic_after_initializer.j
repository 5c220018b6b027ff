; putstatic stores its value after the initializer has run, so its value is the one that stays.
;
; Tests: JVMS §5.5, JVMS §6.5.putstatic
; Expected: exit 0
;   | 2
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    iconst_2
    putstatic Subject/x I
    getstatic Subject/x I
    invokestatic Main/print(I)V  ; 2
    return
.end method

.method public static print(I)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    iload_0
    invokevirtual java/io/PrintStream/println(I)V
    return
.end method

.class Subject
.field static x I

.method static <clinit>()V
    iconst_1
    putstatic Subject/x I
    return
.end method
