import java.io.*;
import java.lang.annotation.*;
import java.lang.invoke.*;
import java.lang.reflect.*;
import java.util.*;
import java.util.function.*;
import java.util.stream.*;

/** Reflection, method handles, hidden classes, serialization and walking the stack. */
public class Reflection extends Base {
    @Retention(RetentionPolicy.RUNTIME) @Inherited
    @interface Tag { long number() default 7; String[] words() default "a"; Class<?> type() default int[].class; }
    @Retention(RetentionPolicy.RUNTIME) @Target(ElementType.TYPE_USE) @interface Use { double value(); }
    sealed interface Shape permits Circle, Square { default String name() { return "shape"; } }
    record Circle(@Tag int radius, List<@Use(1.5) String> labels) implements Shape, Serializable {}
    @Tag(number = 1L << 40, words = {"x", "y"}) static non-sealed class Square implements Shape, Serializable {
        static int made;
        private volatile long side = 2;
        transient String note = "note";
        protected <T extends Comparable<T>> double scale(@Tag long by, T... rest) throws IOException { return by * side; }
        static void boom() { throw new IllegalStateException("boom"); }
    }
    static class Cube extends Square {}
    static class Broken { static final int VALUE = Integer.parseInt("x"); }
    enum Colour { RED { }, GREEN }
    interface Portable extends Supplier<String>, Serializable {}

    static Object copy(Object value) throws Exception {
        var bytes = new ByteArrayOutputStream();
        try (var out = new ObjectOutputStream(bytes)) { out.writeObject(value); }
        return new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
    }

    static List<String> walk(int depth, StackWalker walker) {
        return depth > 0 ? walk(depth - 1, walker) : walker.walk(frames -> frames.map(Object::toString).toList());
    }

    static Class<?> caller() { return StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE).getCallerClass(); }

    public static void main(String[] args) throws Throwable {
        Method scale = Square.class.getDeclaredMethod("scale", long.class, Comparable[].class);
        Method boom = Square.class.getDeclaredMethod("boom");
        Field side = Square.class.getDeclaredField("side");
        class Local {}
        show(scale::toGenericString, () -> scale.invoke(new Cube(), 'a', null), scale::getParameters,
            () -> ((Tag) scale.getParameterAnnotations()[0][0]).type(), () -> Cube.class.getAnnotation(Tag.class).number(),
            () -> side.getDouble(new Square()), Shape.class::getPermittedSubclasses, Circle.class::getRecordComponents,
            () -> Circle.class.getRecordComponents()[1].getAnnotatedType().toString().contains("1.5"),
            () -> new Circle(1, List.of("a")), () -> new Circle(1, null).equals(new Circle(1, null)),
            Local.class::getEnclosingMethod, Local.class::getNestHost, Colour.RED.getClass()::isAnonymousClass,
            Colour.class::getEnumConstants, int[][].class::toGenericString, () -> Modifier.toString(Square[].class.getModifiers()),
            () -> Stream.of(Reflection.class.getDeclaredClasses()).map(Class::getSimpleName).sorted().toList(),
            () -> kinds(() -> boom.invoke(null)), () -> kinds(() -> scale.invoke("", 1L, null)),
            () -> kinds(() -> scale.invoke(new Square())), () -> kinds(() -> scale.invoke(new Square(), 1.5, null)),
            () -> kinds(() -> Class.forName("Reflection$Broken")), () -> kinds(() -> Class.forName("Reflection$Broken")),
            () -> kinds(() -> String.class.getDeclaredField("value").setAccessible(true)),
            () -> kinds(() -> Number.class.getConstructor().newInstance()), () -> String.class.getPackage(),
            () -> Proxy.newProxyInstance(null, new Class<?>[] {Runnable.class}, (p, m, a) -> null).getClass().getPackage(),
            () -> Arrays.asList(Package.getPackages()).contains(null),
            () -> { double sum = 0; for (int i = 0; i < 40; i++) sum += (double) scale.invoke(new Square(), i, null); return sum; });

        Shape real = new Square();
        var proxy = (Comparable<?>) Proxy.newProxyInstance(Reflection.class.getClassLoader(), new Class<?>[] {Comparable.class},
            (self, method, arguments) -> { if (arguments == null) throw new IOException(); return -4; });
        show(() -> proxy.compareTo(null), () -> kinds(proxy::toString), () -> copy(new Circle(2, List.of("b"))),
            () -> ((Square) copy(new Cube())).note, () -> copy(new TreeMap<>(Map.of(Colour.RED, 1.5))),
            () -> ((Portable) copy((Portable) () -> "lambda")).get(), () -> copy(new Object()),
            () -> ObjectStreamClass.lookup(Square.class).getSerialVersionUID(), () -> copy(new IOException("copied")));

        var lookup = MethodHandles.lookup();
        var concat = lookup.findVirtual(String.class, "concat", MethodType.methodType(String.class, String.class));
        var handle = lookup.findVarHandle(Square.class, "side", long.class);
        var site = new MutableCallSite(MethodHandles.constant(int.class, 1));
        var view = MethodHandles.byteArrayViewVarHandle(int[].class, java.nio.ByteOrder.BIG_ENDIAN);
        byte[] code = Reflection.class.getResourceAsStream("Base.class").readAllBytes();
        show(() -> (String) concat.invokeExact("a", "b"), () -> kinds(() -> concat.invokeExact("a")),
            () -> concat.bindTo("x").invokeWithArguments("y"), () -> (long) handle.getAndAdd((Square) real, 3L) + side.getLong(real),
            () -> { site.setTarget(MethodHandles.constant(int.class, 2)); return (int) site.dynamicInvoker().invokeExact(); },
            () -> (int) view.get(new byte[] {0, 1, 2, 3, 4}, 1), () -> lookup.revealDirect(concat),
            () -> lookup.findVirtual(Shape.class, "name", MethodType.methodType(String.class)).invoke(real),
            () -> lookup.findVirtual(Square.class, "name", MethodType.methodType(String.class)).invoke(real),
            () -> lookup.findVirtual(Shape.class, "toString", MethodType.methodType(String.class)).invoke(new Circle(0, null)),
            () -> lookup.findConstructor(StringBuilder.class, MethodType.methodType(void.class, String.class)).invoke("new"),
            () -> lookup.findStatic(String.class, "absent", MethodType.methodType(void.class)),
            () -> lookup.findGetter(String.class, "absent", int.class),
            () -> lookup.findStatic(String.class, "length", MethodType.methodType(int.class)),
            () -> kinds(() -> lookup.findVirtual(String.class, "isLatin1", MethodType.methodType(boolean.class))),
            () -> MethodHandles.catchException(lookup.unreflect(boom).asType(MethodType.methodType(Object.class)),
                Exception.class, MethodHandles.identity(Object.class).asType(MethodType.methodType(Object.class, Exception.class))).invoke(),
            () -> MethodHandleProxies.asInterfaceInstance(UnaryOperator.class, concat.bindTo("p")).apply("q"),
            () -> lookup.defineHiddenClass(code, true).lookupClass().getName().matches("Base/0x[0-9a-f]{16}"),
            () -> kinds(() -> lookup.defineClass(code)));

        Method walk = Reflection.class.getDeclaredMethod("walk", int.class, StackWalker.class);
        System.out.println(walk(2, StackWalker.getInstance()));
        System.out.println(walk.invoke(null, 0, StackWalker.getInstance()));
        show(() -> walk(700, StackWalker.getInstance()).size(), Reflection::caller,
            () -> walk(0, StackWalker.getInstance(StackWalker.Option.SHOW_HIDDEN_FRAMES)).size(),
            () -> StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE).walk(frames -> frames.skip(1)
                .map(f -> f.getDeclaringClass() + f.getMethodName() + f.getMethodType() + f.getLineNumber()).toList()));
    }
}
