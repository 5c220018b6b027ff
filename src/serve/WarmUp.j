; Uses what small test programs commonly use, so that the library has loaded, linked and initialized it before any fork.
.bytecode 55.0
.class public jvmspec/WarmUp
.bootstrap concat invokestatic java/lang/invoke/StringConcatFactory/makeConcatWithConstants(Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;Ljava/lang/invoke/MethodType;Ljava/lang/String;[Ljava/lang/Object;)Ljava/lang/invoke/CallSite; "n = \u0001"

.method public static main([Ljava/lang/String;)V
    .catch java/lang/ArithmeticException from Divide to Caught using Caught
    getstatic java/lang/System/out Ljava/io/PrintStream;
    astore_1
    ; The commonest prints are repeated, so that the engine compiles them once and not in each fork.
    bipush 100
    istore_2
Again:
    aload_1
    ldc "text"
    invokevirtual java/io/PrintStream/print(Ljava/lang/String;)V
    aload_1
    bipush 42
    invokevirtual java/io/PrintStream/println(I)V
    aload_1
    lconst_1
    invokevirtual java/io/PrintStream/println(J)V
    aload_1
    ldc "line"
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
    iinc 2 -1
    iload_2
    ifne Again
    aload_1
    ldc 0.1
    invokevirtual java/io/PrintStream/println(F)V
    aload_1
    ldc2_w 0.1
    invokevirtual java/io/PrintStream/println(D)V
    aload_1
    aload_0
    invokevirtual java/io/PrintStream/println(Ljava/lang/Object;)V
    aload_1
    iconst_1
    invokedynamic concat join(I)Ljava/lang/String;
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
Divide:
    iconst_1
    iconst_0
    idiv
    return
Caught:
    astore_1
    invokestatic java/lang/Thread/currentThread()Ljava/lang/Thread;
    dup
    invokevirtual java/lang/Thread/getThreadGroup()Ljava/lang/ThreadGroup;
    swap
    aload_1
    invokevirtual java/lang/ThreadGroup/uncaughtException(Ljava/lang/Thread;Ljava/lang/Throwable;)V
    return
.end method
