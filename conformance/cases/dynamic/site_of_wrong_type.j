; The type of the call site must be exactly the descriptor of the instruction.
;
; Tests: JVMS §5.4.3.6
; Expected: uncaught java.lang.BootstrapMethodError
; Origin: the specification

.bytecode 52.0
.class public Main
.bootstrap link invokestatic Main/link(Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;Ljava/lang/invoke/MethodType;)Ljava/lang/invoke/CallSite;

.method public static main([Ljava/lang/String;)V
    invokedynamic link m()I
    return
.end method

.method static link(Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;Ljava/lang/invoke/MethodType;)Ljava/lang/invoke/CallSite;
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
