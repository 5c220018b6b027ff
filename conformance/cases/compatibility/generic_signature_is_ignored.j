; Linking goes by descriptors. A generic signature that says otherwise changes nothing.
;
; Tests: JLS §13.4.5, JVMS §4.7.9
; Expected: exit 0
;   | text
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    ldc "text"
    invokestatic Library/same(Ljava/lang/Object;)Ljava/lang/Object;
    checkcast java/lang/String
    invokestatic Main/print(Ljava/lang/String;)V
    return
.end method

.method public static print(Ljava/lang/String;)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    aload_0
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
    return
.end method

.class Library

.method static same(Ljava/lang/Object;)Ljava/lang/Object;
    .signature "<T:Ljava/lang/Integer;>(TT;)TT;"
    aload_0
    areturn
.end method
