; No line of this file gives a line number.
.class public Plain
.method public static main([Ljava/lang/String;)V
    iconst_2
    istore_1

Again:
    iinc 1 -1
    iload_1
    ifgt Again
    return
.end method
