; The JVMS does not say how an int constant fits a smaller field. HotSpot narrows it as putstatic would.
;
; Tests: JVMS §4.7.2, JVMS §5.5
; Expected: exit 0
;   | -128
;   | 0
; Permitted: exit 0
;   | -128
;   | 1
; Permitted: exit 0
;   | -128
;   | 2
; Permitted: exit 0
;   | 384
;   | 2
; Origin: HotSpot 17 and 25
; Remark: num-narrow-small-fields

.bytecode 52.0
.class public Main
.field static final b B = int 384
.field static final z Z = int 2

.method public static main([Ljava/lang/String;)V
    getstatic Main/b B
    invokestatic Main/print(I)V
    getstatic Main/z Z
    invokestatic Main/print(I)V
    return
.end method

.method public static print(I)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    iload_0
    invokevirtual java/io/PrintStream/println(I)V
    return
.end method
