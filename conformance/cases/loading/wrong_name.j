; The file that a loader finds for a name must hold the class of that name.
;
; Tests: JVMS §5.3.5
; Expected: uncaught java.lang.NoClassDefFoundError
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    ldc class Subject
    return
.end method

.class Other
.file Subject
