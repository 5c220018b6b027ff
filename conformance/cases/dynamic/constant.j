; A dynamic constant is computed by its bootstrap method once, however many instructions load it.
;
; Tests: JVMS §5.4.3.6, JVMS §6.5.ldc, JVMS §4.4.10
; Expected: exit 0
;   | computing
;   | answer
;   | answer
; Origin: the specification

.bytecode 55.0
.class public Main
.bootstrap make invokestatic Main/make(Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;Ljava/lang/Class;)Ljava/lang/Object;

.method public static main([Ljava/lang/String;)V
    ldc dynamic make answer Ljava/lang/String;
    invokestatic Main/print(Ljava/lang/String;)V
    ldc dynamic make answer Ljava/lang/String;
    invokestatic Main/print(Ljava/lang/String;)V
    return
.end method

.method static make(Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;Ljava/lang/Class;)Ljava/lang/Object;
    getstatic java/lang/System/out Ljava/io/PrintStream;
    ldc "computing"
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
    aload_1
    areturn
.end method

.method public static print(Ljava/lang/String;)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    aload_0
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
    return
.end method
