; The classes that the samples of instructions refer to. `Sample` and `Old` each get methods full of samples.
.bytecode 61.0
.interface public Face
.method public abstract face(ILBase;)J
.end method
.method public fallback()V
    return
.end method

.interface public SubFace
.implements Face

.class public Base
.field public inherited LBase;
.method public <init>()V
    aload_0
    invokespecial java/lang/Object/<init>()V
    return
.end method
.method public native overridden(LFace;)LBase;
.end method

.class public Sub
.super Sample

.class public Other
.implements SubFace
.field public own I
.method public <init>(LBase;)V
    aload_0
    invokespecial java/lang/Object/<init>()V
    return
.end method

.class public Holder
.super Base
.method public <init>()V
    aload_0
    invokespecial Base/<init>()V
    return
.end method
.field public i I
.field public z Z
.field public b B
.field public c C
.field public s S
.field public j J
.field public f F
.field public d D
.field public o LBase;
.field public face LFace;
.field public a [LBase;
.field public static si I
.field public static sz Z
.field public static sj J
.field public static sd D
.field public static so LBase;
.method public native virtual(I)I
.end method
.method public native wide(D[I)D
.end method
.method public static native plain(I)I
.end method
.method public static native mixed(J[LBase;)LFace;
.end method
.method public static native nothing(FZ)V
.end method
