; A handle to a method with ACC_VARARGS collects the trailing arguments of invoke into an array.
;
; Tests: JVMS §5.4.3.5
; Expected: exit 0
;   | 2
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    ldc methodhandle invokestatic Main/count([I)I
    iconst_5
    iconst_5
    invokevirtual java/lang/invoke/MethodHandle/invoke(II)I
    invokestatic Main/print(I)V  ; 2
    return
.end method

.method static varargs count([I)I
    aload_0
    arraylength
    ireturn
.end method

.method public static print(I)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    iload_0
    invokevirtual java/io/PrintStream/println(I)V
    return
.end method
