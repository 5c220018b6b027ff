; if_acmpne compares identities: null is the same as null, and two objects differ however alike they are.
;
; Tests: JVMS §6.5.if_acmp_cond, JLS §15.21.3
; Expected: exit 0
;   | false
;   | true
;   | false
;   | true
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    ldc "a"
    dup
    invokestatic Main/jumps(Ljava/lang/Object;Ljava/lang/Object;)Z
    invokestatic Main/print(Z)V  ; false

    iconst_0
    newarray int
    iconst_0
    newarray int
    invokestatic Main/jumps(Ljava/lang/Object;Ljava/lang/Object;)Z
    invokestatic Main/print(Z)V  ; true

    aconst_null
    aconst_null
    invokestatic Main/jumps(Ljava/lang/Object;Ljava/lang/Object;)Z
    invokestatic Main/print(Z)V  ; false

    ldc "a"
    aconst_null
    invokestatic Main/jumps(Ljava/lang/Object;Ljava/lang/Object;)Z
    invokestatic Main/print(Z)V  ; true
    return
.end method

.method static jumps(Ljava/lang/Object;Ljava/lang/Object;)Z
    aload_0
    aload_1
    if_acmpne Taken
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
