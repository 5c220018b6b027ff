; The initializer may set a final field any number of times. Definite assignment is a rule of the language only.
;
; Tests: JVMS §6.5.putstatic
; Expected: exit 0
;   | 2
; Origin: the specification

.bytecode 53.0
.class public Main
.field static final x I

.method public static main([Ljava/lang/String;)V
    getstatic Main/x I
    invokestatic Main/print(I)V
    return
.end method

.method static <clinit>()V
    iconst_1
    putstatic Main/x I
    iconst_2
    putstatic Main/x I
    return
.end method

.method public static print(I)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    iload_0
    invokevirtual java/io/PrintStream/println(I)V
    return
.end method
