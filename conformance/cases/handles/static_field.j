; Handles of kinds 4 and 2 behave as putstatic and getstatic.
;
; Tests: JVMS §5.4.3.5
; Expected: exit 0
;   | 7
; Origin: the specification

.bytecode 52.0
.class public Main
.field static x I

.method public static main([Ljava/lang/String;)V
    ldc methodhandle putstatic Main/x I
    bipush 7
    invokevirtual java/lang/invoke/MethodHandle/invokeExact(I)V

    ldc methodhandle getstatic Main/x I
    invokevirtual java/lang/invoke/MethodHandle/invokeExact()I
    invokestatic Main/print(I)V  ; 7
    return
.end method

.method public static print(I)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    iload_0
    invokevirtual java/io/PrintStream/println(I)V
    return
.end method
