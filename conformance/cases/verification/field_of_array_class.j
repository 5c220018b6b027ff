; A getfield that names an array class can never resolve, but no rule of verification forbids it. HotSpot has one.
;
; Tests: JVMS §4.10.1.9, JVMS §6.5.getfield
; Expected: exit 0
;   | accepted
; Adopted: uncaught java.lang.VerifyError
; Origin: the specification
; Remark: verify-extra-checks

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
    return
.end method

.method static unused()V
    aconst_null
    getfield '[I' 'length' 'I'
    return
.end method
