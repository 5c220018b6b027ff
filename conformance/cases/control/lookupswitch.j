; lookupswitch finds its key among pairs that are sorted as signed values, or else takes the default.
;
; Tests: JVMS §6.5.lookupswitch, JLS §14.11.3
; Expected: exit 0
;   | ten
;   | least
;   | negative
;   | greatest
;   | other
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    bipush 10
    invokestatic Main/choose(I)Ljava/lang/String;
    invokestatic Main/print(Ljava/lang/String;)V

    ldc -2147483648
    invokestatic Main/choose(I)Ljava/lang/String;
    invokestatic Main/print(Ljava/lang/String;)V

    iconst_m1
    invokestatic Main/choose(I)Ljava/lang/String;
    invokestatic Main/print(Ljava/lang/String;)V

    ldc 2147483647
    invokestatic Main/choose(I)Ljava/lang/String;
    invokestatic Main/print(Ljava/lang/String;)V

    iconst_0
    invokestatic Main/choose(I)Ljava/lang/String;
    invokestatic Main/print(Ljava/lang/String;)V
    return
.end method

.method static choose(I)Ljava/lang/String;
    iload_0
    lookupswitch
        -2147483648 : Least
        -1 : Negative
        10 : Ten
        2147483647 : Greatest
        default : Other
Least:
    ldc "least"
    areturn
Negative:
    ldc "negative"
    areturn
Ten:
    ldc "ten"
    areturn
Greatest:
    ldc "greatest"
    areturn
Other:
    ldc "other"
    areturn
.end method

.method public static print(Ljava/lang/String;)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    aload_0
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
    return
.end method
