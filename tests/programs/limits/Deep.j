; Calls itself until the stack is full.
.class public Deep
.super java/lang/Object

.method public static main([Ljava/lang/String;)V
    aload_0
    invokestatic Deep/main([Ljava/lang/String;)V
    return
.end method
