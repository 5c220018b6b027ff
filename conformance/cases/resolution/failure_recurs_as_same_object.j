; A reference that has failed fails again with the same error. HotSpot throws a new object that says the same.
;
; Tests: JVMS §5.4.3
; Expected: exit 0
;   | same
; Adopted: exit 0
;   | another
; Origin: the specification
; Remark: resolve-same-error

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    invokestatic Main/attempt()Ljava/lang/Object;
    invokestatic Main/attempt()Ljava/lang/Object;
    if_acmpeq Same
    ldc "another"
    goto Print
Same:
    ldc "same"
Print:
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
    return
.end method

.method static attempt()Ljava/lang/Object;
Try:
    ldc class Missing
Catch:
    areturn
    .catch java/lang/NoClassDefFoundError from Try to Catch using Catch
.end method
