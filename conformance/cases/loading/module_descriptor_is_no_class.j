; A class file with ACC_MODULE set does not represent a class.
;
; Tests: JVMS §5.3.5, JVMS §4.1
; Expected: uncaught java.lang.NoClassDefFoundError
; Origin: the specification

.bytecode 53.0
.class public Main

.method public static main([Ljava/lang/String;)V
    ldc class Subject
    return
.end method

.class Subject
.flags module
