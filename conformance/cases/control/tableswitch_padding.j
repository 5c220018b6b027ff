; The operands of tableswitch start at a multiple of four from the start of the method. Here they need 2, 1, 0 and 3
; bytes of padding.
;
; Tests: JVMS §6.5.tableswitch
; Expected: exit 0
;   | right
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    iconst_1
    tableswitch 1 1
        Second
        default : Wrong
Second:
    nop
    iconst_1
    tableswitch 1 1
        Third
        default : Wrong
Third:
    nop
    nop
    iconst_1
    tableswitch 1 1
        Fourth
        default : Wrong
Fourth:
    nop
    nop
    nop
    iconst_1
    tableswitch 1 1
        Right
        default : Wrong
Right:
    getstatic java/lang/System/out Ljava/io/PrintStream;
    ldc "right"
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
    return
Wrong:
    return
.end method
