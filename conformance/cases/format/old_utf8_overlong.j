; Each character has one encoding, but up to version 47 HotSpot accepts a longer one.
;
; Tests: JVMS §4.4.7
; Expected: uncaught java.lang.ClassFormatError
; Adopted: exit 0
;   | accepted
; Origin: the specification
; Remark: format-old-utf8

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    invokestatic Subject/run()V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    ldc "accepted"
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
    return
.end method

.bytecode 47.0
.class public Subject
.const raw { 1 u2 2 hex "c1 81" }  ; the letter A in two bytes

.method public static run()V
    return
.end method
