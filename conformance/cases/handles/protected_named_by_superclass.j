; A handle for a protected method of another package must name the current class or a subclass. The JDK lets it name
; a superclass, and narrows the receiver instead.
;
; Tests: JVMS §5.4.3.5
; Expected: uncaught java.lang.IllegalAccessError
; Adopted: exit 0
;   | (Main)void
; Origin: the specification
; Remark: handle-names-supertype

.bytecode 52.0
.class public Main
.super p/Base

.method public static main([Ljava/lang/String;)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    ldc methodhandle invokevirtual p/Base/m()V
    invokevirtual java/lang/invoke/MethodHandle/type()Ljava/lang/invoke/MethodType;
    invokevirtual java/io/PrintStream/println(Ljava/lang/Object;)V
    return
.end method

.class public p/Base

.method protected m()V
    return
.end method
