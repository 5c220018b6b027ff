; Runs the JUnit 4 tests of the class args[0], or only its test args[1]. Throws what the first that fails has thrown.

.bytecode 49.0
.class public jvmspec/RunTest

.method public static main([Ljava/lang/String;)V
    new org/junit/runner/JUnitCore
    dup
    invokespecial org/junit/runner/JUnitCore/<init>()V
    aload_0
    iconst_0
    aaload
    invokestatic java/lang/Class/forName(Ljava/lang/String;)Ljava/lang/Class;
    aload_0
    arraylength
    iconst_1
    if_icmpgt One
    invokestatic org/junit/runner/Request/aClass(Ljava/lang/Class;)Lorg/junit/runner/Request;
    goto Run
One:
    aload_0
    iconst_1
    aaload
    invokestatic org/junit/runner/Request/method(Ljava/lang/Class;Ljava/lang/String;)Lorg/junit/runner/Request;
Run:
    invokevirtual org/junit/runner/JUnitCore/run(Lorg/junit/runner/Request;)Lorg/junit/runner/Result;
    invokevirtual org/junit/runner/Result/getFailures()Ljava/util/List;
    dup
    invokeinterface java/util/List/isEmpty()Z 1
    ifeq Failed
    iconst_0
    invokestatic java/lang/System/exit(I)V
    return
Failed:
    iconst_0
    invokeinterface java/util/List/get(I)Ljava/lang/Object; 2
    checkcast org/junit/runner/notification/Failure
    invokevirtual org/junit/runner/notification/Failure/getException()Ljava/lang/Throwable;
    athrow
.end method
