; A class may not have both NestHost and NestMembers.
;
; Tests: JVMS §4.7.29, JVMS §4.7.28, JVMS §5.3.5
; Expected: uncaught java.lang.ClassFormatError
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    invokestatic Subject/run()V
    return
.end method

.bytecode 55.0
.class public Subject
.nesthost Main
.nestmember Other

.method public static run()V
    return
.end method
