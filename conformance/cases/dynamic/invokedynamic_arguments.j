; The operands of invokedynamic go to the target, and its result comes back on the stack.
;
; Tests: JVMS §6.5.invokedynamic
; Expected: exit 0
;   | 42
; Origin: the specification

.bytecode 52.0
.class public Main
.bootstrap link invokestatic Main/link(Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;Ljava/lang/invoke/MethodType;Ljava/lang/invoke/MethodHandle;)Ljava/lang/invoke/CallSite; methodhandle invokestatic Main/add(JI)J

.method public static main([Ljava/lang/String;)V
    ldc2_w 40L
    iconst_2
    invokedynamic link add(JI)J
    invokestatic Main/print(J)V  ; 42
    return
.end method

.method static link(Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;Ljava/lang/invoke/MethodType;Ljava/lang/invoke/MethodHandle;)Ljava/lang/invoke/CallSite;
    new java/lang/invoke/ConstantCallSite
    dup
    aload_3
    invokespecial java/lang/invoke/ConstantCallSite/<init>(Ljava/lang/invoke/MethodHandle;)V
    areturn
.end method

.method static add(JI)J
    lload_0
    iload_2
    i2l
    ladd
    lreturn
.end method

.method public static print(J)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    lload_0
    invokevirtual java/io/PrintStream/println(J)V
    return
.end method
