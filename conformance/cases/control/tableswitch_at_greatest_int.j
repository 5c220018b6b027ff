; A table may end at the greatest int. The least int must not wrap around into it.
;
; Tests: JVMS §6.5.tableswitch, JLS §14.11.3
; Expected: exit 0
;   | high
;   | low
;   | other
;   | other
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    ldc 2147483647
    invokestatic Main/choose(I)Ljava/lang/String;
    invokestatic Main/print(Ljava/lang/String;)V

    ldc 2147483646
    invokestatic Main/choose(I)Ljava/lang/String;
    invokestatic Main/print(Ljava/lang/String;)V

    ldc -2147483648
    invokestatic Main/choose(I)Ljava/lang/String;
    invokestatic Main/print(Ljava/lang/String;)V

    bipush -2
    invokestatic Main/choose(I)Ljava/lang/String;
    invokestatic Main/print(Ljava/lang/String;)V
    return
.end method

.method static choose(I)Ljava/lang/String;
    iload_0
    tableswitch 2147483646 2147483647
        Low
        High
        default : Other
Low:
    ldc "low"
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
