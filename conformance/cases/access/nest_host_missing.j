; If the host cannot be loaded, each member is a nest of its own. The loading error is not thrown.
;
; Tests: JVMS §5.4.4
; Expected: uncaught java.lang.IllegalAccessError
; Edition 14: uncaught java.lang.NoClassDefFoundError
; Origin: the specification

.bytecode 55.0
.class public Main
.nesthost Missing

.method public static main([Ljava/lang/String;)V
    invokestatic Sibling/m()V
    return
.end method

.class Sibling
.nesthost Missing

.method private static m()V
    return
.end method
