; aastore takes null, an instance of a subclass or of an implementing class, and an array where an interface of arrays
; is wanted.
;
; Tests: JVMS §6.5.aastore, JLS §10.5
; Expected: exit 0
;   | stored
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    iconst_1
    anewarray java/lang/String
    iconst_0
    aconst_null
    aastore

    iconst_1
    anewarray java/lang/Object
    iconst_0
    ldc "text"
    aastore

    iconst_1
    anewarray java/lang/CharSequence
    iconst_0
    ldc "text"
    aastore

    iconst_1
    anewarray java/lang/Cloneable
    iconst_0
    iconst_0
    newarray int
    aastore

    iconst_1
    anewarray [Ljava/lang/Object;
    iconst_0
    iconst_0
    anewarray java/lang/String
    aastore

    getstatic java/lang/System/out Ljava/io/PrintStream;
    ldc "stored"
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
    return
.end method
