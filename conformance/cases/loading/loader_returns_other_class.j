; Loading fails if the loader returns a class of another name.
;
; Tests: JVMS §5.3.2
; Expected: uncaught java.lang.NoClassDefFoundError
; Origin: the specification

.bytecode 52.0
.class public Main
.super java/lang/ClassLoader

.method public static main([Ljava/lang/String;)V
    new Main
    dup
    invokespecial Main/<init>()V
    invokevirtual Main/client()V
    return
.end method

.method public <init>()V
    aload_0
    invokespecial java/lang/ClassLoader/<init>()V
    return
.end method

; Defines this loader's own copy of Client, whose references to Missing then come to findClass.
.method client()V
    aload_0
    invokevirtual Main/define()V
    ldc "Client"
    iconst_1
    aload_0
    invokestatic java/lang/Class/forName(Ljava/lang/String;ZLjava/lang/ClassLoader;)Ljava/lang/Class;
    return
.end method

.method define()V
    ldc "Client.class"
    invokestatic java/lang/ClassLoader/getSystemResourceAsStream(Ljava/lang/String;)Ljava/io/InputStream;
    astore_1
    aload_0
    ldc "Client"
    sipush 4096
    newarray byte
    dup
    astore_2
    iconst_0
    aload_1
    aload_2
    invokevirtual java/io/InputStream/read([B)I
    invokevirtual Main/defineClass(Ljava/lang/String;[BII)Ljava/lang/Class;
    pop
    return
.end method

.method protected findClass(Ljava/lang/String;)Ljava/lang/Class;
    ldc class java/lang/String
    areturn
.end method

.class Client

.method static <clinit>()V
    ldc class Missing
    return
.end method
