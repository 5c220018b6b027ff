; A dynamic constant that is the argument of another is computed first, and only once.
;
; Tests: JVMS §5.4.3.6
; Expected: exit 0
;   | inner
;   | outer
; Origin: the specification

.bytecode 55.0
.class public Main
.bootstrap plain invokestatic Main/make(Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;Ljava/lang/Class;[Ljava/lang/Object;)Ljava/lang/Object;
.bootstrap nested invokestatic Main/make(Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;Ljava/lang/Class;[Ljava/lang/Object;)Ljava/lang/Object; dynamic plain inner Ljava/lang/Object;

.method public static main([Ljava/lang/String;)V
    ldc dynamic nested outer Ljava/lang/Object;
    ldc dynamic plain inner Ljava/lang/Object;
    return
.end method

.method static varargs make(Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;Ljava/lang/Class;[Ljava/lang/Object;)Ljava/lang/Object;
    aload_1
    invokestatic Main/print(Ljava/lang/String;)V
    aload_1
    areturn
.end method

.method public static print(Ljava/lang/String;)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    aload_0
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
    return
.end method
