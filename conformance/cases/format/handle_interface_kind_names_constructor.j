; Only a handle of kind 8 may name <init>, but HotSpot does not check that for kind 9.
;
; Tests: JVMS §4.4.8
; Expected: uncaught java.lang.ClassFormatError
; Adopted: exit 0
;   | accepted
; Origin: the specification
; Remark: format-unchecked-constants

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
.const methodhandle invokeinterface java/lang/Runnable/<init>()V

.method public static run()V
    return
.end method
