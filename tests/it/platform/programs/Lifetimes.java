import java.lang.invoke.*;
import java.lang.ref.*;
import java.util.*;
import java.util.concurrent.*;

/** Finalization and unloading. With an argument, it defines and drops so many loaders. */
@SuppressWarnings({"deprecation", "removal"})
public class Lifetimes extends Base {
    static final BlockingQueue<String> finalized = new LinkedBlockingQueue<>();
    static Object saved;

    static class Mortal implements Cloneable {
        final String name;
        Object part = new Object();

        Mortal(String name) { this.name = name; }

        static String refuse() { throw new IllegalStateException(); }

        Mortal copy() throws Exception { return (Mortal) clone(); }

        @Override
        protected void finalize() {
            if ("phoenix".equals(name)) saved = this;
            finalized.add(name);
            throw new Error("ignored");
        }
    }

    static class Stillborn extends Mortal { Stillborn() { super(refuse()); } }

    static class Failed extends Mortal { Failed() { super("failed"); refuse(); } }

    static class Spared extends Mortal {
        Spared() { super("spared"); }
        @Override protected void finalize() {}
    }

    static class Large {
        final byte[] bytes = new byte[3 << 20];
        @Override protected void finalize() { bytes[0]++; }
    }

    /** What is finalized up to a marker that dies after it. */
    static List<String> collect() throws Exception {
        List<String> names = new ArrayList<>();
        System.gc();
        Thread.sleep(200);
        System.runFinalization();
        new Mortal("marker");
        System.gc();
        for (String name; !(name = finalized.take()).startsWith("marker"); ) names.add(name);
        Collections.sort(names);
        return names;
    }

    static void finalization() throws Throwable {
        fail(Stillborn::new, () -> new Mortal(Mortal.refuse()), Failed::new, Spared::new, () -> new Mortal("twin").copy());
        MethodHandles.lookup().findConstructor(Mortal.class, MethodType.methodType(void.class, String.class)).invoke("handle");
        show(Lifetimes::collect);
        Mortal phoenix = new Mortal("phoenix");
        var weak = new WeakReference<>(phoenix.part);
        var phantom = new PhantomReference<>(phoenix, new ReferenceQueue<>());
        phoenix = null;
        show(Lifetimes::collect, () -> ((Mortal) saved).part != null, weak::get, () -> phantom.refersTo(null));
        saved = null;
        show(Lifetimes::collect, () -> phantom.refersTo(null));
    }

    public static class Guest implements Callable<Object> {
        static final Guest ONLY = new Guest();
        public Object call() { return new Throwable(); }
    }

    public static class Modern implements Callable<Object> {
        public Object call() throws Exception { return ((Callable<?>) () -> "a" + hashCode()).call(); }
    }

    static byte[] file(String name) throws Exception {
        return ClassLoader.getSystemResourceAsStream("Lifetimes$" + name + ".class").readAllBytes();
    }

    static class Loader extends ClassLoader {
        Class<?> define(byte[] bytes) { return defineClass(null, bytes, 0, bytes.length, Base.class.getProtectionDomain()); }
    }

    interface Use { Object of(Class<?> type) throws Throwable; }

    static Object call(Class<?> type) throws Exception { return ((Callable<?>) type.getConstructor().newInstance()).call(); }

    static String origin() { return saved instanceof Throwable thrown ? " " + thrown.getStackTrace()[0] : ""; }

    /** Whether a class stays while what is made of it is kept, and whether it stays afterwards. */
    static String stays(Query define, Use use) throws Throwable {
        Class<?> type = (Class<?>) define.get();
        var weak = new WeakReference<>(type);
        saved = use.of(type);
        type = null;
        System.gc();
        String first = (weak.get() != null) + origin();
        saved = null;
        System.gc();
        return first + " " + (weak.get() != null);
    }

    static void unloading() throws Throwable {
        Query guest = () -> new Loader().define(file("Guest"));
        show(() -> stays(guest, type -> type.getConstructor().newInstance()), () -> stays(guest, Class::getClassLoader));
        show(() -> stays(guest, type -> java.lang.reflect.Array.newInstance(type, 1, 1)), () -> stays(guest, Lifetimes::call));
        show(() -> stays(() -> new Loader().define(file("Modern")), Lifetimes::call));
        var lookup = MethodHandles.lookup();
        Query weak = () -> lookup.defineHiddenClass(file("Large"), true).lookupClass();
        show(() -> stays(weak, Class::arrayType), () -> stays(weak, Class::getClassLoader));
        show(() -> stays(() -> lookup.defineHiddenClass(file("Large"), true, MethodHandles.Lookup.ClassOption.STRONG).lookupClass(), type -> 0));
    }

    public static void main(String[] args) throws Throwable {
        if (args.length > 0) {
            byte[] bytes = file("Guest");
            for (int i = Integer.parseInt(args[0]); i > 0; i--) {
                Loader loader = new Loader();
                Class.forName(loader.define(bytes).getName(), true, loader);
            }
            return;
        }
        finalization();
        unloading();
        for (int i = 0; i < 20; i++) { new Large(); Thread.sleep(2); }
    }
}
