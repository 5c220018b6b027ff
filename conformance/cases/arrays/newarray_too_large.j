; An array that the heap cannot hold gives an error, not a crash. This one needs 16 GB.
;
; Tests: JVMS §6.5.newarray, JVMS §6.3, JVMS §2.5.3
; Expected: uncaught java.lang.OutOfMemoryError
; Permitted: exit 0
;   | allocated
; Origin: HotSpot 17 and 25
; Remark: resource-limits

.bytecode 52.0
.class public Main

.method public static main([Ljava/lang/String;)V
    ldc 2147483647
    newarray long
    getstatic java/lang/System/out Ljava/io/PrintStream;
    ldc "allocated"
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
    return
.end method
