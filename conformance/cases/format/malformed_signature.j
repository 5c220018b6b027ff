; A Signature attribute should hold a signature. A VM may leave that to reflection, as HotSpot does.
;
; Tests: JVMS §4.7.9, JVMS §4.7.9.1
; Expected: exit 0
;   | accepted
; Permitted: uncaught java.lang.ClassFormatError
; Origin: the specification
; Remark: format-unchecked-attributes

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    invokestatic Subject/run()V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    ldc "accepted"
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
    return
.end method

.class public Subject
.signature "<<"

.method public static run()V
    return
.end method
