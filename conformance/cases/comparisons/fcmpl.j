; fcmpl gives -1 if either value is NaN. The two zeros are equal.
;
; Tests: JVMS §6.5.fcmp_op, JLS §15.20.1
; Expected: exit 0
;   | -1
;   | 1
;   | 0
;   | 0
;   | -1
;   | -1
;   | -1
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    ldc float 1.0
    ldc float 2.0
    fcmpl
    invokestatic Main/print(I)V  ; -1

    ldc float 2.0
    ldc float 1.0
    fcmpl
    invokestatic Main/print(I)V  ; 1

    ldc float -0.0
    ldc float 0.0
    fcmpl
    invokestatic Main/print(I)V  ; 0

    ldc float Infinity
    ldc float Infinity
    fcmpl
    invokestatic Main/print(I)V  ; 0

    ldc float NaN
    ldc float 0.0
    fcmpl
    invokestatic Main/print(I)V  ; -1

    ldc float 0.0
    ldc float NaN
    fcmpl
    invokestatic Main/print(I)V  ; -1

    ldc float NaN
    ldc float NaN
    fcmpl
    invokestatic Main/print(I)V  ; -1
    return
.end method

.method public static print(I)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    iload_0
    invokevirtual java/io/PrintStream/println(I)V
    return
.end method
