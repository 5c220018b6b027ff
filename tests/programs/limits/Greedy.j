; Keeps arrays of a mebibyte until the heap is full.
.class public Greedy
.super java/lang/Object

.method public static main([Ljava/lang/String;)V
Again:
    ldc 262144
    anewarray java/lang/Object
    dup
    iconst_0
    aload_0
    aastore
    astore_0
    goto Again
.end method
