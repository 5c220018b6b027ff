; A method with ACC_VARARGS has no handle unless its last parameter is an array. The JVMS names
; IncompatibleClassChangeError, and the JDK throws a subclass of it.
;
; Tests: JVMS §5.4.3.5
; Expected: uncaught java.lang.IllegalAccessError
; Permitted: uncaught java.lang.IncompatibleClassChangeError
; Origin: the specification
; Remark: handle-kind-mismatch

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    ldc methodhandle invokestatic Main/m(I)V
    return
.end method

.method static varargs m(I)V
    return
.end method
