; A class of a named module may not use a class of a module that its own does not read, although that class is public
; and exported.
;
; Tests: JVMS §5.4.4, JVMS §5.3.6
; Expected: uncaught java.lang.IllegalAccessError
; Origin: the specification

.bytecode 52.0
.class public Main
.super java/lang/ClassLoader
.implements java/lang/module/ModuleFinder
.implements java/util/function/Function

.method public static main([Ljava/lang/String;)V
    new Main
    dup
    invokespecial Main/<init>()V
    astore_1

    invokestatic java/lang/ModuleLayer/boot()Ljava/lang/ModuleLayer;
    dup
    invokevirtual java/lang/ModuleLayer/configuration()Ljava/lang/module/Configuration;
    iconst_0
    anewarray java/nio/file/Path
    invokestatic interface java/lang/module/ModuleFinder/of([Ljava/nio/file/Path;)Ljava/lang/module/ModuleFinder;
    aload_1
    ldc "m"
    invokestatic interface java/util/Set/of(Ljava/lang/Object;)Ljava/util/Set;
    invokevirtual java/lang/module/Configuration/resolve(Ljava/lang/module/ModuleFinder;Ljava/lang/module/ModuleFinder;Ljava/util/Collection;)Ljava/lang/module/Configuration;
    aload_1
    invokevirtual java/lang/ModuleLayer/defineModules(Ljava/lang/module/Configuration;Ljava/util/function/Function;)Ljava/lang/ModuleLayer;
    pop

    aload_1
    ldc "p.Subject"
    ldc "p/Subject.class"
    invokestatic java/lang/ClassLoader/getSystemResourceAsStream(Ljava/lang/String;)Ljava/io/InputStream;
    invokevirtual java/io/InputStream/readAllBytes()[B
    invokestatic java/nio/ByteBuffer/wrap([B)Ljava/nio/ByteBuffer;
    aconst_null
    invokevirtual Main/defineClass(Ljava/lang/String;Ljava/nio/ByteBuffer;Ljava/security/ProtectionDomain;)Ljava/lang/Class;
    invokevirtual java/lang/Class/getModule()Ljava/lang/Module;
    invokestatic Main/print(Ljava/lang/Object;)V
    return
.end method

.method public <init>()V
    aload_0
    invokespecial java/lang/ClassLoader/<init>()V
    return
.end method

; As a finder, knows the one module m.
.method public find(Ljava/lang/String;)Ljava/util/Optional;
    aconst_null
    aload_1
    ldc "m"
    invokevirtual java/lang/String/equals(Ljava/lang/Object;)Z
    ifeq Answer
    pop
    new Reference
    dup
    invokespecial Reference/<init>()V
Answer:
    invokestatic java/util/Optional/ofNullable(Ljava/lang/Object;)Ljava/util/Optional;
    areturn
.end method

; As a function, says that this is the loader of every module.
.method public apply(Ljava/lang/Object;)Ljava/lang/Object;
    aload_0
    areturn
.end method

.method public static print(Ljava/lang/Object;)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    aload_0
    invokevirtual java/io/PrintStream/println(Ljava/lang/Object;)V
    return
.end method

.class Reference
.super java/lang/module/ModuleReference

.method <init>()V
    aload_0
    ldc "m"
    invokestatic java/lang/module/ModuleDescriptor/newModule(Ljava/lang/String;)Ljava/lang/module/ModuleDescriptor$Builder;
    ldc "p"
    invokevirtual java/lang/module/ModuleDescriptor$Builder/exports(Ljava/lang/String;)Ljava/lang/module/ModuleDescriptor$Builder;
    invokevirtual java/lang/module/ModuleDescriptor$Builder/build()Ljava/lang/module/ModuleDescriptor;
    aconst_null
    invokespecial java/lang/module/ModuleReference/<init>(Ljava/lang/module/ModuleDescriptor;Ljava/net/URI;)V
    return
.end method

.class p/Subject
.implements java/util/logging/Filter
