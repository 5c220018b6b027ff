; Within an interface the verifier cannot know that the receiver of invokespecial is of the current class, and the
; instruction lists no check for it. HotSpot has one.
;
; Tests: JVMS §6.5.invokespecial, JVMS §4.9.2, JVMS §4.10.1.2
; Expected: uncaught java.lang.IllegalAccessError
; Permitted: exit 0
;   | Upper.m
; Origin: HotSpot 17 and 25
; Remark: select-special-in-interface

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    invokestatic interface Lower/run()V
    return
.end method

.interface public Upper

.method public m()V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    ldc "Upper.m"
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
    return
.end method

.interface public Lower
.implements Upper

.method public static run()V
    ldc "text"
    invokespecial interface Upper/m()V
    return
.end method
