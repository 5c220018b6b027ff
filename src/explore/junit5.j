; Runs the JUnit 5 tests of the class args[0], or only its test args[1]. Throws what the first that fails has thrown.

.bytecode 52.0
.class public jvmspec/RunTest

.method public static main([Ljava/lang/String;)V
    new org/junit/platform/launcher/listeners/SummaryGeneratingListener
    dup
    invokespecial org/junit/platform/launcher/listeners/SummaryGeneratingListener/<init>()V
    astore_1
    invokestatic org/junit/platform/launcher/core/LauncherFactory/create()Lorg/junit/platform/launcher/Launcher;
    invokestatic org/junit/platform/launcher/core/LauncherDiscoveryRequestBuilder/request()Lorg/junit/platform/launcher/core/LauncherDiscoveryRequestBuilder;
    aload_0
    invokestatic jvmspec/RunTest/select([Ljava/lang/String;)Ljava/lang/Object;
    invokestatic java/util/Collections/singletonList(Ljava/lang/Object;)Ljava/util/List;
    invokevirtual org/junit/platform/launcher/core/LauncherDiscoveryRequestBuilder/selectors(Ljava/util/List;)Lorg/junit/platform/launcher/core/LauncherDiscoveryRequestBuilder;
    invokevirtual org/junit/platform/launcher/core/LauncherDiscoveryRequestBuilder/build()Lorg/junit/platform/launcher/LauncherDiscoveryRequest;
    iconst_1
    anewarray org/junit/platform/launcher/TestExecutionListener
    dup
    iconst_0
    aload_1
    aastore
    invokeinterface org/junit/platform/launcher/Launcher/execute(Lorg/junit/platform/launcher/LauncherDiscoveryRequest;[Lorg/junit/platform/launcher/TestExecutionListener;)V 3
    aload_1
    invokevirtual org/junit/platform/launcher/listeners/SummaryGeneratingListener/getSummary()Lorg/junit/platform/launcher/listeners/TestExecutionSummary;
    astore_1
    aload_1
    invokeinterface org/junit/platform/launcher/listeners/TestExecutionSummary/getFailures()Ljava/util/List; 1
    astore_2
    aload_2
    invokeinterface java/util/List/isEmpty()Z 1
    ifeq Failed
    aload_1
    invokeinterface org/junit/platform/launcher/listeners/TestExecutionSummary/getTestsFoundCount()J 1
    l2i
    ifeq None
    iconst_0
    invokestatic java/lang/System/exit(I)V
    return
None:
    new java/lang/IllegalArgumentException
    dup
    ldc "JUnit has found no test"
    invokespecial java/lang/IllegalArgumentException/<init>(Ljava/lang/String;)V
    athrow
Failed:
    aload_2
    iconst_0
    invokeinterface java/util/List/get(I)Ljava/lang/Object; 2
    checkcast org/junit/platform/launcher/listeners/TestExecutionSummary$Failure
    invokeinterface org/junit/platform/launcher/listeners/TestExecutionSummary$Failure/getException()Ljava/lang/Throwable; 1
    athrow
.end method

.method static select([Ljava/lang/String;)Ljava/lang/Object;
    aload_0
    iconst_0
    aaload
    aload_0
    arraylength
    iconst_1
    if_icmpgt One
    invokestatic org/junit/platform/engine/discovery/DiscoverySelectors/selectClass(Ljava/lang/String;)Lorg/junit/platform/engine/discovery/ClassSelector;
    areturn
One:
    aload_0
    iconst_1
    aaload
    invokestatic org/junit/platform/engine/discovery/DiscoverySelectors/selectMethod(Ljava/lang/String;Ljava/lang/String;)Lorg/junit/platform/engine/discovery/MethodSelector;
    areturn
.end method
