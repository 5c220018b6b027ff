; A lookupswitch may have no pairs at all.
;
; Tests: JVMS §6.5.lookupswitch, JLS §14.11.3
; Expected: exit 0
;   | other
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    iconst_0
    invokestatic Main/choose(I)Ljava/lang/String;
    invokestatic Main/print(Ljava/lang/String;)V
    return
.end method

.method static choose(I)Ljava/lang/String;
    iload_0
    lookupswitch
        default : Other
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
