; Runs batches of cases that arrive on standard input, each in a class loader of its own.
;
; A batch is a row of (true, name, length, class file) and then false, as a DataOutputStream writes them. Its class
; FuzzBatch runs the cases. The VM under test may be faulty, so this code does no arithmetic and indexes no array.

.bytecode 45.3
.class public FuzzHarness
.super java/lang/ClassLoader

.field private files Ljava/util/Hashtable;

.method private <init>(Ljava/io/DataInputStream;)V
    aload_0
    invokespecial java/lang/ClassLoader/<init>()V
    aload_0
    new java/util/Hashtable
    dup
    invokespecial java/util/Hashtable/<init>()V
    putfield FuzzHarness/files Ljava/util/Hashtable;
Next:
    aload_1
    invokevirtual java/io/DataInputStream/readBoolean()Z
    ifeq Done
    aload_0
    getfield FuzzHarness/files Ljava/util/Hashtable;
    aload_1
    invokevirtual java/io/DataInputStream/readUTF()Ljava/lang/String;
    aload_1
    invokevirtual java/io/DataInputStream/readInt()I
    newarray byte
    astore_2
    aload_2
    invokevirtual java/util/Hashtable/put(Ljava/lang/Object;Ljava/lang/Object;)Ljava/lang/Object;
    pop
    aload_1
    aload_2
    invokevirtual java/io/DataInputStream/readFully([B)V
    goto Next
Done:
    return
.end method

.method protected loadClass(Ljava/lang/String;Z)Ljava/lang/Class;
    aload_0
    getfield FuzzHarness/files Ljava/util/Hashtable;
    aload_1
    invokevirtual java/util/Hashtable/get(Ljava/lang/Object;)Ljava/lang/Object;
    checkcast [B
    astore_3
    aload_3
    ifnonnull Own
    aload_1
    invokestatic java/lang/Class/forName(Ljava/lang/String;)Ljava/lang/Class;
    areturn
Own:
    aload_0
    aload_1
    invokevirtual FuzzHarness/findLoadedClass(Ljava/lang/String;)Ljava/lang/Class;
    dup
    ifnonnull Found
    pop
    aload_0
    aload_1
    aload_3
    iconst_0
    aload_3
    arraylength
    invokevirtual FuzzHarness/defineClass(Ljava/lang/String;[BII)Ljava/lang/Class;
Found:
    areturn
.end method

; It ends with an EOFException when the input does.
.method public static main([Ljava/lang/String;)V
    new java/io/PrintStream
    dup
    new java/io/BufferedOutputStream
    dup
    getstatic java/lang/System/out Ljava/io/PrintStream;
    invokespecial java/io/BufferedOutputStream/<init>(Ljava/io/OutputStream;)V
    invokespecial java/io/PrintStream/<init>(Ljava/io/OutputStream;)V
    invokestatic java/lang/System/setOut(Ljava/io/PrintStream;)V
    new java/io/DataInputStream
    dup
    getstatic java/lang/System/in Ljava/io/InputStream;
    invokespecial java/io/DataInputStream/<init>(Ljava/io/InputStream;)V
    astore_1
Next:
    new FuzzHarness
    dup
    aload_1
    invokespecial FuzzHarness/<init>(Ljava/io/DataInputStream;)V
    ldc "FuzzBatch"
    invokevirtual FuzzHarness/loadClass(Ljava/lang/String;)Ljava/lang/Class;
    invokevirtual java/lang/Class/newInstance()Ljava/lang/Object;
    pop
    goto Next
.end method
