; Derivation checks the format before it resolves supertypes. HotSpot loads superinterfaces while it is still reading.
;
; Tests: JVMS §5.3.5, JVMS §4.8
; Expected: uncaught java.lang.ClassFormatError
; Departure: uncaught java.lang.NoClassDefFoundError
; Origin: the specification
; Remark: verify-which-error

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    ldc class Subject
    return
.end method

.class Subject
.implements Missing
.append 0
