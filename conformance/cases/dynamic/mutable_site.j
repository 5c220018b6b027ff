; An instruction is bound to a call site, not to a target. A new target takes effect at the next call.
;
; Tests: JVMS §6.5.invokedynamic
; Expected: exit 0
;   | Main.first
;   | Main.second
; Origin: the specification

.bytecode 52.0
.class public Main
.bootstrap link invokestatic Main/link(Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;Ljava/lang/invoke/MethodType;)Ljava/lang/invoke/CallSite;
.field static site Ljava/lang/invoke/CallSite;

.method public static main([Ljava/lang/String;)V
    invokestatic Main/call()V

    getstatic Main/site Ljava/lang/invoke/CallSite;
    ldc methodhandle invokestatic Main/second()V
    invokevirtual java/lang/invoke/CallSite/setTarget(Ljava/lang/invoke/MethodHandle;)V
    invokestatic Main/call()V
    return
.end method

.method static call()V
    invokedynamic link m()V
    return
.end method

.method static link(Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;Ljava/lang/invoke/MethodType;)Ljava/lang/invoke/CallSite;
    new java/lang/invoke/MutableCallSite
    dup
    ldc methodhandle invokestatic Main/first()V
    invokespecial java/lang/invoke/MutableCallSite/<init>(Ljava/lang/invoke/MethodHandle;)V
    dup
    putstatic Main/site Ljava/lang/invoke/CallSite;
    areturn
.end method

.method static first()V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    ldc "Main.first"
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
    return
.end method

.method static second()V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    ldc "Main.second"
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
    return
.end method
