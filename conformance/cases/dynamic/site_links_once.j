; An invokedynamic instruction is linked when it first runs, and never again. One that does not run is not linked.
;
; Tests: JVMS §6.5.invokedynamic, JVMS §5.4.3
; Expected: exit 0
;   | linking
;   | Main.target
;   | Main.target
; Origin: the specification

.bytecode 52.0
.class public Main
.bootstrap link invokestatic Main/link(Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;Ljava/lang/invoke/MethodType;)Ljava/lang/invoke/CallSite;

.method public static main([Ljava/lang/String;)V
    invokestatic Main/call()V
    invokestatic Main/call()V
    return
.end method

.method static call()V
    invokedynamic link m()V
    return
.end method

.method static neverCalled()V
    invokedynamic link m()V
    return
.end method

.method static link(Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;Ljava/lang/invoke/MethodType;)Ljava/lang/invoke/CallSite;
    getstatic java/lang/System/out Ljava/io/PrintStream;
    ldc "linking"
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
    new java/lang/invoke/ConstantCallSite
    dup
    ldc methodhandle invokestatic Main/target()V
    invokespecial java/lang/invoke/ConstantCallSite/<init>(Ljava/lang/invoke/MethodHandle;)V
    areturn
.end method

.method static target()V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    ldc "Main.target"
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
    return
.end method
