; A private method of an interface is not accessible to another class.
;
; Tests: JVMS §5.4.4, JVMS §5.4.3.4
; Expected: uncaught java.lang.IllegalAccessError
; Origin: the specification

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    aconst_null
    invokeinterface Face/m()V
    return
.end method

.interface public Face

.method private m()V
    return
.end method
