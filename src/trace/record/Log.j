; The logger that rewritten classes call before each instruction. It runs on the VM under test, so it asks for little.
;
; The recorder has <clinit> set PATH, LIMIT and BUFFER_FROM, and adds a synchronized method `step` for each list of
; parameter types: it calls `begin`, then a `put` for each value, then `end`. A record counts only once `end` is reached,
; so a StackOverflowError half way through one leaves the log whole.
;
; A record is a row of big-endian ints: thread, site (two ints), values. A reference is its number and identity hash.
;
; The lines from `;if WORD` to `;end` are there only if the recorder asks for WORD. Without `full`, the class names little of
; the library but FileOutputStream, System.identityHashCode and the raw bits of floating-point numbers. Threads are then not
; told apart, and no object that was logged is ever collected.

.bytecode 49.0
.class public final jvmspec/Log
;if full
.implements java/lang/Runnable
;end

.field static PATH Ljava/lang/String;
.field static LIMIT I                       ; the VM is halted after this many records
.field static BUFFER_FROM I                 ; the first records are written one by one, so that a crash loses none

.field static out Ljava/io/FileOutputStream;
.field static buffer [B
.field static whole I                       ; the end of the last whole record in the buffer
.field static cursor I
.field static records I
.field static buffering Z

;if full
.field static turn Ljava/lang/Thread;       ; has logged an access to the heap, and may not have made it yet
.field static waiting I
.field static lastThread Ljava/lang/Thread;
;end
.field static lastThreadNumber I

.field static keys [Ljava/lang/Object;      ; an identity table with linear probing: the objects, held weakly
.field static tags [I
.field static numbers [I
.field static used I
.field static counters [I                   ; how many objects, and how many threads, have a number

.method static <clinit>()V
    new java/io/FileOutputStream
    dup
    getstatic jvmspec/Log/PATH Ljava/lang/String;
    invokespecial java/io/FileOutputStream/<init>(Ljava/lang/String;)V
    putstatic jvmspec/Log/out Ljava/io/FileOutputStream;
    ldc 65536
    newarray byte
    putstatic jvmspec/Log/buffer [B
    iconst_2
    newarray int
    putstatic jvmspec/Log/counters [I
    iconst_0
    anewarray java/lang/Object
    putstatic jvmspec/Log/keys [Ljava/lang/Object;
    sipush 1024
    invokestatic jvmspec/Log/rehash(I)V
    return
.end method

;if full
.method <init>()V
    aload_0
    invokespecial java/lang/Object/<init>()V
    return
.end method
;end

; Tries out what a record needs. Then, if full, it writes the name of the VM, with an int for each character.
.method public static synchronized main([Ljava/lang/String;)V
    iconst_0
    iconst_0
    invokestatic jvmspec/Log/begin(II)V
    aload_0
    invokestatic jvmspec/Log/put(Ljava/lang/Object;)V
    aload_0
    invokestatic jvmspec/Log/put(Ljava/lang/Object;)V
;if full
    ldc "java.vm.name"
    invokestatic jvmspec/Log/putProperty(Ljava/lang/String;)V
    ldc "java.vm.version"
    invokestatic jvmspec/Log/putProperty(Ljava/lang/String;)V
;end
    invokestatic jvmspec/Log/end()V
    return
.end method

;if full
.method static putProperty(Ljava/lang/String;)V
    aload_0
    ldc ""
    invokestatic java/lang/System/getProperty(Ljava/lang/String;Ljava/lang/String;)Ljava/lang/String;
    astore_0
    iconst_0
    istore_1
Next:
    iload_1
    aload_0
    invokevirtual java/lang/String/length()I
    if_icmpge Done
    aload_0
    iload_1
    invokevirtual java/lang/String/charAt(I)C
    invokestatic jvmspec/Log/put(I)V
    iinc 1 1
    goto Next
Done:
    bipush 32
    invokestatic jvmspec/Log/put(I)V
    return
.end method
;end

; Starts a record. The first int of the site is odd if the instruction reads or writes the heap. The thread then keeps
; the turn until its next record, so that accesses really happen in the order of their records.
.method static begin(II)V
;if full
    invokestatic java/lang/Thread/currentThread()Ljava/lang/Thread;
    astore_2
    aload_2
    invokestatic jvmspec/Log/isTurnOf(Ljava/lang/Thread;)Z
    ifne Mine
    aload_2
    invokestatic jvmspec/Log/awaitTurn(Ljava/lang/Thread;)V
Mine:
    aload_2
    putstatic jvmspec/Log/turn Ljava/lang/Thread;
    iload_0
    iconst_1
    iand
    ifne Identify
    aconst_null
    putstatic jvmspec/Log/turn Ljava/lang/Thread;
    getstatic jvmspec/Log/waiting I
    ifeq Identify
    ldc class jvmspec/Log
    invokevirtual java/lang/Object/notifyAll()V
Identify:
    aload_2
    getstatic jvmspec/Log/lastThread Ljava/lang/Thread;
    if_acmpeq Start
    aload_2
    aload_2
    invokestatic java/lang/System/identityHashCode(Ljava/lang/Object;)I
    iconst_m1
    ixor
    iconst_1
    invokestatic jvmspec/Log/number(Ljava/lang/Object;II)I
    putstatic jvmspec/Log/lastThreadNumber I
    aload_2
    putstatic jvmspec/Log/lastThread Ljava/lang/Thread;
Start:
;end
    getstatic jvmspec/Log/whole I
    putstatic jvmspec/Log/cursor I
    getstatic jvmspec/Log/lastThreadNumber I
    invokestatic jvmspec/Log/put(I)V
    iload_0
    invokestatic jvmspec/Log/put(I)V
    iload_1
    invokestatic jvmspec/Log/put(I)V
    return
.end method

;if full
.method static isTurnOf(Ljava/lang/Thread;)Z
    getstatic jvmspec/Log/turn Ljava/lang/Thread;
    ifnull Yes
    getstatic jvmspec/Log/turn Ljava/lang/Thread;
    aload_0
    if_acmpeq Yes
    iconst_0
    ireturn
Yes:
    iconst_1
    ireturn
.end method

; A thread that has the turn may never log again, or be waiting for a class that another initializes. So the turn is
; taken from it after a tenth of a second with no record. An interrupt that ends the wait is raised again.
.method static awaitTurn(Ljava/lang/Thread;)V
    iconst_0
    istore_1                                ; whether this thread was interrupted
    getstatic jvmspec/Log/waiting I
    iconst_1
    iadd
    putstatic jvmspec/Log/waiting I
Again:
    getstatic jvmspec/Log/records I
    istore_2
Wait:
    ldc class jvmspec/Log
    ldc2_w 100
    invokevirtual java/lang/Object/wait(J)V
Woken:
    iload_2
    getstatic jvmspec/Log/records I
    if_icmpeq Take
Look:
    aload_0
    invokestatic jvmspec/Log/isTurnOf(Ljava/lang/Thread;)Z
    ifeq Again
Take:
    getstatic jvmspec/Log/waiting I
    iconst_m1
    iadd
    putstatic jvmspec/Log/waiting I
    iload_1
    ifeq Done
    aload_0
    putstatic jvmspec/Log/turn Ljava/lang/Thread;
    aload_0
    invokevirtual java/lang/Thread/interrupt()V
Done:
    return
Interrupted:
    pop
    iconst_1
    istore_1
    goto Look
    .catch java/lang/InterruptedException from Wait to Woken using Interrupted
.end method
;end

.method static end()V
    getstatic jvmspec/Log/cursor I
    putstatic jvmspec/Log/whole I
    getstatic jvmspec/Log/records I
    iconst_1
    iadd
    dup
    istore_0
    putstatic jvmspec/Log/records I
    iload_0
    getstatic jvmspec/Log/LIMIT I
    if_icmpge Stop
    getstatic jvmspec/Log/buffering Z
    ifeq Write
    getstatic jvmspec/Log/whole I
    ldc 60000                               ; leaves room for the longest record, of 255 references
    if_icmplt Done
Write:
    invokestatic jvmspec/Log/flush()V
;if full
    iload_0
    getstatic jvmspec/Log/BUFFER_FROM I
    if_icmpne Done
    invokestatic jvmspec/Log/startBuffering()V
;end
Done:
    return
Stop:
    invokestatic jvmspec/Log/flush()V
    invokestatic jvmspec/Log/halt()V
    return
.end method

.method static halt()V
    invokestatic java/lang/Runtime/getRuntime()Ljava/lang/Runtime;
    iconst_1
    invokevirtual java/lang/Runtime/halt(I)V
    return
.end method

;if full
; Buffering needs a shutdown hook to end it. If the VM takes none, or is shutting down already, there is no buffering.
.method static startBuffering()V
Try:
    invokestatic java/lang/Runtime/getRuntime()Ljava/lang/Runtime;
    new java/lang/Thread
    dup
    new jvmspec/Log
    dup
    invokespecial jvmspec/Log/<init>()V
    ldc "jvmspec"
    invokespecial java/lang/Thread/<init>(Ljava/lang/Runnable;Ljava/lang/String;)V
    invokevirtual java/lang/Runtime/addShutdownHook(Ljava/lang/Thread;)V
    iconst_1
    putstatic jvmspec/Log/buffering Z
Done:
    return
    .catch all from Try to Done using Refused
Refused:
    return
.end method

.method public run()V
    invokestatic jvmspec/Log/stopBuffering()V
    return
.end method
;end

; Also called before Runtime.halt, which runs no hooks.
.method public static synchronized stopBuffering()V
    iconst_0
    putstatic jvmspec/Log/buffering Z
    invokestatic jvmspec/Log/flush()V
    return
.end method

.method static flush()V
Try:
    getstatic jvmspec/Log/out Ljava/io/FileOutputStream;
    getstatic jvmspec/Log/buffer [B
    iconst_0
    getstatic jvmspec/Log/whole I
    invokevirtual java/io/FileOutputStream/write([BII)V
Written:
    iconst_0
    putstatic jvmspec/Log/whole I
    return
    .catch java/io/IOException from Try to Written using Failed
Failed:
    getstatic java/lang/System/err Ljava/io/PrintStream;
    ldc "jvmspec/Log cannot write"
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
    invokestatic jvmspec/Log/halt()V
    return
.end method

.method static put(I)V
    getstatic jvmspec/Log/buffer [B
    astore_1
    getstatic jvmspec/Log/cursor I
    istore_2
    bipush 24
    istore_3
Next:
    aload_1
    iload_2
    iload_0
    iload_3
    ishr
    i2b
    bastore
    iinc 2 1
    iinc 3 -8
    iload_3
    ifge Next
    iload_2
    putstatic jvmspec/Log/cursor I
    return
.end method

.method static put(J)V
    lload_0
    bipush 32
    lshr
    l2i
    invokestatic jvmspec/Log/put(I)V
    lload_0
    l2i
    invokestatic jvmspec/Log/put(I)V
    return
.end method

.method static put(F)V
    fload_0
    invokestatic java/lang/Float/floatToRawIntBits(F)I
    invokestatic jvmspec/Log/put(I)V
    return
.end method

.method static put(D)V
    dload_0
    invokestatic java/lang/Double/doubleToRawLongBits(D)J
    invokestatic jvmspec/Log/put(J)V
    return
.end method

.method static put(Ljava/lang/Object;)V
    aload_0
    ifnonnull Present
    iconst_0
    invokestatic jvmspec/Log/put(I)V
    return
Present:
    aload_0
    aload_0
    invokestatic java/lang/System/identityHashCode(Ljava/lang/Object;)I
    dup
    istore_1
    iconst_0
    invokestatic jvmspec/Log/number(Ljava/lang/Object;II)I
    invokestatic jvmspec/Log/put(I)V
    iload_1
    invokestatic jvmspec/Log/put(I)V
    return
.end method

; The object that a key of the table stands for; null if it has been collected.
.method static referent(Ljava/lang/Object;)Ljava/lang/Object;
    aload_0
;if full
    checkcast java/lang/ref/WeakReference
    invokevirtual java/lang/ref/WeakReference/get()Ljava/lang/Object;
;end
    areturn
.end method

; The number of an object under a tag, which is made from its hash. A new one is taken from the given counter.
.method static number(Ljava/lang/Object;II)I
    iload_1
    istore_3
Probe:
    iload_3
    getstatic jvmspec/Log/keys [Ljava/lang/Object;
    arraylength
    iconst_m1
    iadd
    iand
    istore_3
    getstatic jvmspec/Log/keys [Ljava/lang/Object;
    iload_3
    aaload
    dup
    astore 4
    ifnull Insert
    getstatic jvmspec/Log/tags [I
    iload_3
    iaload
    iload_1
    if_icmpne Other
    aload 4
    invokestatic jvmspec/Log/referent(Ljava/lang/Object;)Ljava/lang/Object;
    aload_0
    if_acmpne Other
    getstatic jvmspec/Log/numbers [I
    iload_3
    iaload
    ireturn
Other:
    iinc 3 1
    goto Probe
Insert:
    getstatic jvmspec/Log/used I
    dup
    iadd
    getstatic jvmspec/Log/keys [Ljava/lang/Object;
    arraylength
    if_icmplt Room
    invokestatic jvmspec/Log/makeRoom()V
    iload_1
    istore_3
    goto Probe
Room:
;if full
    new java/lang/ref/WeakReference
    dup
    aload_0
    invokespecial java/lang/ref/WeakReference/<init>(Ljava/lang/Object;)V
    astore_0
;end
    getstatic jvmspec/Log/keys [Ljava/lang/Object;
    iload_3
    aload_0
    aastore
    getstatic jvmspec/Log/tags [I
    iload_3
    iload_1
    iastore
    getstatic jvmspec/Log/used I
    iconst_1
    iadd
    putstatic jvmspec/Log/used I
    getstatic jvmspec/Log/counters [I
    iload_2
    getstatic jvmspec/Log/counters [I
    iload_2
    iaload
    iconst_1
    iadd
    dup
    istore 5
    iastore
    getstatic jvmspec/Log/numbers [I
    iload_3
    iload 5
    iastore
    iload 5
    ireturn
.end method

; Drops the objects that were collected, and doubles the table if it is still over a quarter full.
.method static makeRoom()V
    getstatic jvmspec/Log/keys [Ljava/lang/Object;
    arraylength
    dup
    istore_0
    invokestatic jvmspec/Log/rehash(I)V
    getstatic jvmspec/Log/used I
    iload_0
    iconst_2
    ishr
    if_icmplt Done
    iload_0
    iload_0
    iadd
    invokestatic jvmspec/Log/rehash(I)V
Done:
    return
.end method

; Moves the live entries to a table of this size. The old table stays until the new one is whole.
.method static rehash(I)V
    iload_0
    anewarray java/lang/Object
    astore_1
    iload_0
    newarray int
    astore_2
    iload_0
    newarray int
    astore_3
    iconst_0
    istore 4                                ; the number of entries moved
    getstatic jvmspec/Log/keys [Ljava/lang/Object;
    arraylength
    istore 5                                ; the place in the old table
    iinc 0 -1                               ; the mask
Next:
    iinc 5 -1
    iload 5
    iflt Done
    getstatic jvmspec/Log/keys [Ljava/lang/Object;
    iload 5
    aaload
    dup
    astore 6
    ifnull Next
    aload 6
    invokestatic jvmspec/Log/referent(Ljava/lang/Object;)Ljava/lang/Object;
    ifnull Next
    getstatic jvmspec/Log/tags [I
    iload 5
    iaload
    dup
    istore 7                                ; the tag
    istore 8                                ; the place in the new table
Probe:
    iload 8
    iload_0
    iand
    istore 8
    aload_1
    iload 8
    aaload
    ifnull Move
    iinc 8 1
    goto Probe
Move:
    aload_1
    iload 8
    aload 6
    aastore
    aload_2
    iload 8
    iload 7
    iastore
    aload_3
    iload 8
    getstatic jvmspec/Log/numbers [I
    iload 5
    iaload
    iastore
    iinc 4 1
    goto Next
Done:
    aload_1
    putstatic jvmspec/Log/keys [Ljava/lang/Object;
    aload_2
    putstatic jvmspec/Log/tags [I
    aload_3
    putstatic jvmspec/Log/numbers [I
    iload 4
    putstatic jvmspec/Log/used I
    return
.end method

;if sort
; Sorts the methods or constructors that reflection has just given the program, since their order differs between runs.
.method public static sort([Ljava/lang/Object;)V
    aload_0
    arraylength
    anewarray java/lang/String
    astore_1                                ; the keys of those that are sorted
    iconst_0
    istore_2                                ; how many those are
Next:
    iload_2
    aload_0
    arraylength
    if_icmpge Done
    aload_0
    iload_2
    aaload
    dup
    astore_3                                ; the member to insert
    checkcast java/lang/reflect/Executable
    invokestatic jvmspec/Log/key(Ljava/lang/reflect/Executable;)Ljava/lang/String;
    astore 4                                ; its key
    iload_2
    istore 5                                ; its place
Shift:
    iload 5
    ifeq Insert
    aload_1
    iload 5
    iconst_1
    isub
    aaload
    aload 4
    invokevirtual java/lang/String/compareTo(Ljava/lang/String;)I
    ifle Insert
    iinc 5 -1
    goto Shift
Insert:
    aload_0
    iload 5
    iload_2
    aload_3
    invokestatic jvmspec/Log/insert([Ljava/lang/Object;IILjava/lang/Object;)V
    aload_1
    iload 5
    iload_2
    aload 4
    invokestatic jvmspec/Log/insert([Ljava/lang/Object;IILjava/lang/Object;)V
    iinc 2 1
    goto Next
Done:
    return
.end method

; Puts a value at a place among the first so many components of an array.
.method static insert([Ljava/lang/Object;IILjava/lang/Object;)V
    aload_0
    iload_1
    aload_0
    iload_1
    iconst_1
    iadd
    iload_2
    iload_1
    isub
    invokestatic java/lang/System/arraycopy(Ljava/lang/Object;ILjava/lang/Object;II)V
    aload_0
    iload_1
    aload_3
    aastore
    return
.end method

; The name and return type of a method, then the declaring class and the types of the parameters, with spaces between.
.method static key(Ljava/lang/reflect/Executable;)Ljava/lang/String;
    ldc ""
    aload_0
    instanceof java/lang/reflect/Method
    ifeq Declared
    pop
    aload_0
    invokevirtual java/lang/reflect/Executable/getName()Ljava/lang/String;
    aload_0
    checkcast java/lang/reflect/Method
    invokevirtual java/lang/reflect/Method/getReturnType()Ljava/lang/Class;
    invokestatic jvmspec/Log/join(Ljava/lang/String;Ljava/lang/Class;)Ljava/lang/String;
Declared:
    aload_0
    invokevirtual java/lang/reflect/Executable/getDeclaringClass()Ljava/lang/Class;
    invokestatic jvmspec/Log/join(Ljava/lang/String;Ljava/lang/Class;)Ljava/lang/String;
    aload_0
    invokevirtual java/lang/reflect/Executable/getParameterTypes()[Ljava/lang/Class;
    astore_1
    iconst_0
    istore_2
Parameter:
    iload_2
    aload_1
    arraylength
    if_icmpge Whole
    aload_1
    iload_2
    aaload
    invokestatic jvmspec/Log/join(Ljava/lang/String;Ljava/lang/Class;)Ljava/lang/String;
    iinc 2 1
    goto Parameter
Whole:
    areturn
.end method

.method static join(Ljava/lang/String;Ljava/lang/Class;)Ljava/lang/String;
    aload_0
    ldc " "
    invokevirtual java/lang/String/concat(Ljava/lang/String;)Ljava/lang/String;
    aload_1
    invokevirtual java/lang/Class/getName()Ljava/lang/String;
    invokevirtual java/lang/String/concat(Ljava/lang/String;)Ljava/lang/String;
    areturn
.end method
;end
