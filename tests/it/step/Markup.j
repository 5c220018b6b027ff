; Markup and a terminal's escapes wherever a program can put them: <img src=x onerror=alert(0)>
.bytecode 52.0
.class public Markup
.method public static main([Ljava/lang/String;)V
    .var 1 is '<img src=x onerror=alert(1)>' Ljava/lang/String; from Named to End
    .line 1
    ldc "</div><img src=x onerror=alert(2)>\33[2J"
    astore_1
Named:
    getstatic java/lang/System/out Ljava/io/PrintStream;
    ldc "<img src=x onerror=alert(3)>"
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
    new '<img src=x onerror=alert(4)>\33c'
    dup
    invokespecial '<img src=x onerror=alert(4)>\33c' '<init>' '()V'
    astore_2
    new java/lang/Error
    dup
    aload_1
    invokespecial java/lang/Error/<init>(Ljava/lang/String;)V
    athrow
End:
.end method

.class '<img src=x onerror=alert(4)>\33c'
.field '<img src=x onerror=alert(5)>' I
.method '<init>' '()V'
    aload_0
    invokespecial java/lang/Object/<init>()V
    return
.end method
