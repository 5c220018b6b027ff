; Uses most of the syntax, and prints what the VM made of it.
.bytecode 61.0
.source "Everything.src"
.class public Main
.super java.lang.Object
.nestmember Point
.inner class static final Point inner Point outer Main
.annotation visible Tag
    count I = 3
    names [s = "a" "b"
    unit e java/util/concurrent/TimeUnit = DAYS
    more [@ Ljava/lang/Deprecated; = .annotation
        since s = "1"
    .end annotation
    .annotation
    .end annotation
.end annotation

.field static final HALF F = 0x1p-1
.field static 'odd name' J = 5
    .deprecated
.end field

.method static show(Ljava/lang/Object;)V
    .parameter final value
    .annotation visibleparam 1 Ljava/lang/Deprecated;
    .end annotation
    .var 0 is value Ljava/lang/Object; signature "TT;"
    getstatic java/lang/System.out Ljava/io/PrintStream;
    aload_0
    invokevirtual java/io/PrintStream/println(Ljava/lang/Object;)V
    return
.end method

.method public static main([Ljava/lang/String;)V
    .throws java/lang/Exception
    .line 1
    getstatic Main/HALF F
    getstatic 'Main' 'odd name' 'J'
    ldc2_w 0.1
    ldc floatbits 0x7fc00001
    invokestatic java/lang/Float/floatToRawIntBits(F)I
    invokedynamic concat join(FJDI)Ljava/lang/String;
    invokestatic Main/show(Ljava/lang/Object;)V
    ldc dynamic primitive I Ljava/lang/Class;
    invokestatic Main/show(Ljava/lang/Object;)V
    ldc methodhandle invokestatic interface java/util/List/of()Ljava/util/List;
    invokestatic Main/show(Ljava/lang/Object;)V
    ldc Point
    invokevirtual java/lang/Class/getRecordComponents()[Ljava/lang/reflect/RecordComponent;
    iconst_0
    aaload
    invokestatic Main/show(Ljava/lang/Object;)V
    ldc class Main
    ldc class Tag
    invokevirtual java/lang/Class/getAnnotation(Ljava/lang/Class;)Ljava/lang/annotation/Annotation;
    checkcast Tag
    dup
    invokeinterface Tag/more()[Ljava/lang/Deprecated;
    arraylength
    istore 300
    iinc 300 1000
    invokeinterface Tag/size()J 1
    iload 300
    invokedynamic pair join(JI)Ljava/lang/String;
    invokestatic Main/show(Ljava/lang/Object;)V

    new java/lang/StringBuilder         ; frames with an uninitialized object, and a merge of two classes
    dup
    iconst_2
    lookupswitch
        2 : Two
        1 : Other
        default : Other
Two: iconst_2
    invokestatic java/lang/Integer/valueOf(I)Ljava/lang/Integer;
    goto Join
    iadd                                ; unreachable
Other:
    lconst_0
    invokestatic java/lang/Long/valueOf(J)Ljava/lang/Long;
Join:
    invokevirtual java/lang/Number/intValue()I
    invokenonvirtual java/lang/StringBuilder/<init>(I)V
    ldc "\101\u0042\t; \"c\""
    invokevirtual java/lang/StringBuilder/append(Ljava/lang/String;)Ljava/lang/StringBuilder;
    invokestatic Main/show(Ljava/lang/Object;)V
    return
Caught:
    athrow
    .catch all from Two to Join using Caught
.end method

.bootstrap concat invokestatic java/lang/invoke/StringConcatFactory/makeConcatWithConstants(Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;Ljava/lang/invoke/MethodType;Ljava/lang/String;[Ljava/lang/Object;)Ljava/lang/invoke/CallSite; \
    "\u0001 \u0001 \u0001 \u0001 \u0002" -7L
.bootstrap pair invokestatic java/lang/invoke/StringConcatFactory/makeConcatWithConstants(Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;Ljava/lang/invoke/MethodType;Ljava/lang/String;[Ljava/lang/Object;)Ljava/lang/invoke/CallSite; "\1 \1"
.bootstrap primitive invokestatic java/lang/invoke/ConstantBootstraps/primitiveClass(Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;Ljava/lang/Class;)Ljava/lang/Class;

.class final Point
.super java/lang/Record
.nesthost Main
.component x I
    .signature "I"
.end component
.field private final x I
.method public native x()I
.end method

.interface public annotation Tag
.implements java/lang/annotation/Annotation
.annotation visible java/lang/annotation/Retention
    value e java/lang/annotation/RetentionPolicy = RUNTIME
.end annotation
.method public abstract more()[Ljava/lang/Deprecated;
.end method
.method public abstract size()J
    .annotation default
        J = 9
    .end annotation
.end method
