; The offsets of both switches are signed, and count from the opcode.
;
; Tests: JVMS §6.5.tableswitch, JVMS §6.5.lookupswitch
; Expected: exit 0
;   | 0
;   | 1
;   | 2
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    iconst_m1
    istore_1
Loop:
    iinc 1 1
    iload_1
    invokestatic Main/print(I)V
    iload_1
    tableswitch 0 0
        Loop
        default : Next
Next:
    iload_1
    lookupswitch
        1 : Loop
        default : Done
Done:
    return
.end method

.method public static print(I)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    iload_0
    invokevirtual java/io/PrintStream/println(I)V
    return
.end method
