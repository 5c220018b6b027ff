; Static arguments reach the bootstrap method in order, with numbers boxed or not as its parameters ask.
;
; Tests: JVMS §5.4.3.6, JVMS §4.7.23
; Expected: exit 0
;   | 1
;   | 2
;   | text
;   | class Main
; Origin: the specification

.bytecode 55.0
.class public Main
.bootstrap make invokestatic Main/make(Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;Ljava/lang/Class;ILjava/lang/Object;Ljava/lang/String;Ljava/lang/Class;)Ljava/lang/Object; 1 2L "text" class Main

.method public static main([Ljava/lang/String;)V
    ldc dynamic make value Ljava/lang/Object;
    return
.end method

.method static make(Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;Ljava/lang/Class;ILjava/lang/Object;Ljava/lang/String;Ljava/lang/Class;)Ljava/lang/Object;
    iload_3
    invokestatic Main/print(I)V
    aload 4
    invokestatic Main/print(Ljava/lang/Object;)V
    aload 5
    invokestatic Main/print(Ljava/lang/Object;)V
    aload 6
    invokestatic Main/print(Ljava/lang/Object;)V
    aconst_null
    areturn
.end method

.method public static print(I)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    iload_0
    invokevirtual java/io/PrintStream/println(I)V
    return
.end method

.method public static print(Ljava/lang/Object;)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    aload_0
    invokevirtual java/io/PrintStream/println(Ljava/lang/Object;)V
    return
.end method
