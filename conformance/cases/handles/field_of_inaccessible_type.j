; The type of a handle for a field mentions the field's type, which must be accessible. HotSpot does not check that.
;
; Tests: JVMS §5.4.3.5
; Expected: uncaught java.lang.IllegalAccessError
; Adopted: exit 0
;   | resolved
; Origin: the specification
; Remark: handle-field-type-inaccessible

.bytecode 52.0
.class public Main
.field static f Lp/Secret;

.method public static main([Ljava/lang/String;)V
    ldc methodhandle getstatic Main/f Lp/Secret;
    pop
    getstatic java/lang/System/out Ljava/io/PrintStream;
    ldc "resolved"
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
    return
.end method

.class p/Secret
