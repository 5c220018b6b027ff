; ifnull jumps when the reference is null.
;
; Tests: JVMS §6.5.ifnull, JVMS §6.5.aconst_null
; Expected: exit 0
;   | true
;   | false
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    aconst_null
    invokestatic Main/jumps(Ljava/lang/Object;)Z
    invokestatic Main/print(Z)V  ; true

    ldc ""
    invokestatic Main/jumps(Ljava/lang/Object;)Z
    invokestatic Main/print(Z)V  ; false
    return
.end method

.method static jumps(Ljava/lang/Object;)Z
    aload_0
    ifnull Taken
    iconst_0
    ireturn
Taken:
    iconst_1
    ireturn
.end method

.method public static print(Z)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    iload_0
    invokevirtual java/io/PrintStream/println(Z)V
    return
.end method
