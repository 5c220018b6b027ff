; tableswitch jumps by the index less the low bound, and takes the default just outside either bound.
;
; Tests: JVMS §6.5.tableswitch, JLS §14.11.3
; Expected: exit 0
;   | middle
;   | low
;   | high
;   | other
;   | other
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    iconst_0
    invokestatic Main/choose(I)Ljava/lang/String;
    invokestatic Main/print(Ljava/lang/String;)V

    iconst_m1
    invokestatic Main/choose(I)Ljava/lang/String;
    invokestatic Main/print(Ljava/lang/String;)V

    iconst_1
    invokestatic Main/choose(I)Ljava/lang/String;
    invokestatic Main/print(Ljava/lang/String;)V

    bipush -2
    invokestatic Main/choose(I)Ljava/lang/String;
    invokestatic Main/print(Ljava/lang/String;)V

    iconst_2
    invokestatic Main/choose(I)Ljava/lang/String;
    invokestatic Main/print(Ljava/lang/String;)V
    return
.end method

.method static choose(I)Ljava/lang/String;
    iload_0
    tableswitch -1 1
        Low
        Middle
        High
        default : Other
Low:
    ldc "low"
    areturn
Middle:
    ldc "middle"
    areturn
High:
    ldc "high"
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
