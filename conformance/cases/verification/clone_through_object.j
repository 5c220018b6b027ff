; The protected check makes no exception for Object.clone on an array, but old compilers wrote it so and HotSpot
; accepts it.
;
; Tests: JVMS §4.10.1.8
; Expected: uncaught java.lang.VerifyError
; Adopted: exit 0
;   | accepted
; Origin: the specification
; Remark: verify-array-clone

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    invokestatic Subject/run()V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    ldc "accepted"
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
    return
.end method

.class public Subject

.method public static run()V
    iconst_2
    newarray int
    invokevirtual java/lang/Object/clone()Ljava/lang/Object;
    return
.end method
