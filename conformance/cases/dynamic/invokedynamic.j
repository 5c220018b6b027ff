; invokedynamic calls its bootstrap method with a lookup on the class, the name and the type, and then the target of
; the call site that comes back.
;
; Tests: JVMS §6.5.invokedynamic, JVMS §5.4.3.6, JVMS §4.7.23
; Expected: exit 0
;   | Main
;   | greet
;   | ()void
;   | Main.target
; Origin: the specification

.bytecode 52.0
.class public Main
.bootstrap link invokestatic Main/link(Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;Ljava/lang/invoke/MethodType;)Ljava/lang/invoke/CallSite;

.method public static main([Ljava/lang/String;)V
    invokedynamic link greet()V
    return
.end method

.method static link(Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;Ljava/lang/invoke/MethodType;)Ljava/lang/invoke/CallSite;
    aload_0
    invokevirtual java/lang/invoke/MethodHandles$Lookup/lookupClass()Ljava/lang/Class;
    invokevirtual java/lang/Class/getName()Ljava/lang/String;
    invokestatic Main/print(Ljava/lang/Object;)V
    aload_1
    invokestatic Main/print(Ljava/lang/Object;)V
    aload_2
    invokestatic Main/print(Ljava/lang/Object;)V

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

.method public static print(Ljava/lang/Object;)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    aload_0
    invokevirtual java/io/PrintStream/println(Ljava/lang/Object;)V
    return
.end method
