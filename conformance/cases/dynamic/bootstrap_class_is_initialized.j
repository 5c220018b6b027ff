; The class of a bootstrap method is initialized when the method is called.
;
; Tests: JVMS §5.5, JVMS §5.4.3.6
; Expected: exit 0
;   | before
;   | Maker
; Origin: the specification

.bytecode 55.0
.class public Main
.bootstrap make invokestatic Maker/make(Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;Ljava/lang/Class;)Ljava/lang/Object;

.method public static main([Ljava/lang/String;)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    ldc "before"
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
    ldc dynamic make value Ljava/lang/Object;
    return
.end method

.class Maker

.method static <clinit>()V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    ldc "Maker"
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
    return
.end method

.method static make(Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;Ljava/lang/Class;)Ljava/lang/Object;
    aconst_null
    areturn
.end method
