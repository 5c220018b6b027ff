import java.io.*;
import java.lang.invoke.*;
import java.lang.module.*;
import java.lang.ref.Cleaner;
import java.util.*;
import java.util.concurrent.CountDownLatch;
import sun.misc.*;

/** What the machine's natives refuse, initialize and remember. It runs with -Djava.vm.name=other. */
public class Corners extends Base {
    static int shared;
    int own;

    record Box<V>(V value) {}

    public static class Target { public static int one() { return 1; } }

    static class Data implements Serializable {
        static { System.out.println("Data is initialized"); }
    }

    static class Loader extends ClassLoader {
        int asked;

        Object[] sign(Class<?> type) {
            setSigners(type, new Object[] {"me"});
            return type.getSigners();
        }

        Class<?> define(String name, String from, String to) throws IOException {
            String file = new String(getSystemResourceAsStream(name + ".class").readAllBytes(), "ISO-8859-1");
            byte[] bytes = file.replace(from, to).getBytes("ISO-8859-1");
            return defineClass(null, bytes, 0, bytes.length);
        }

        @Override
        protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            if (!name.equals("Corners$Target")) return super.loadClass(name, resolve);
            asked++;
            try { return define(name, "", ""); } catch (IOException e) { throw new Error(e); }
        }

        Object layer(String name, String contents) {
            var reference = new ModuleReference(ModuleDescriptor.newModule(name).packages(Set.of(contents)).build(), null) {
                public ModuleReader open() { return null; }
            };
            var finder = new ModuleFinder() {
                public Optional<ModuleReference> find(String it) { return Optional.<ModuleReference>of(reference).filter(r -> it.equals(name)); }
                public Set<ModuleReference> findAll() { return Set.of(reference); }
            };
            var configuration = ModuleLayer.boot().configuration().resolve(finder, ModuleFinder.of(), Set.of(name));
            return ModuleLayer.boot().defineModules(configuration, it -> this);
        }
    }

    public static class Shy implements Runnable {
        public Shy() {}
        public final synchronized void run() {}
    }

    static abstract class Shape { abstract int area(); }

    static class Square extends Shape {
        int area() { return 1; }
        static void find() throws Exception {
            MethodHandles.lookup().findSpecial(Shape.class, "area", MethodType.methodType(int.class), Square.class);
        }
    }

    static void classes() throws Exception {
        Loader loader = new Loader();
        show(() -> loader.sign(int.class), () -> loader.sign(Data[].class), () -> loader.sign(Box.class));
        show(() -> Box.class.getRecordComponents()[0].getGenericSignature() == "TV;");
        show(() -> ObjectStreamClass.lookup(Data.class).getSerialVersionUID() != 0, () -> kinds(Square::find));
        var one = Class.forName("Corners$Target", true, loader).getMethod("one");
        for (int i = 0; i < 40; i++) one.invoke(null);
        show(() -> loader.asked);
        // The flags of `run` go from public, final and synchronized to the last two.
        Object shy = loader.define("Corners$Shy", "\0\61\0", "\0\60\0").getConstructor().newInstance();
        show(() -> kinds(() -> Runnable.class.getMethod("run").invoke(shy)));
        show(() -> loader.layer("m", "p"), () -> loader.layer("m", "q"), () -> loader.layer("n", "p"), () -> kinds(() -> loader.layer("o", "java.x")));
    }

    static void unsafe() throws Exception {
        var field = Unsafe.class.getDeclaredField("theUnsafe");
        field.setAccessible(true);
        Unsafe unsafe = (Unsafe) field.get(null);
        show(() -> kinds(() -> unsafe.allocateInstance(Class.class)));
        show(() -> kinds(() -> unsafe.objectFieldOffset(Corners.class.getDeclaredField("shared"))));
        show(() -> kinds(() -> unsafe.staticFieldOffset(Corners.class.getDeclaredField("own"))));
        show(() -> kinds(() -> unsafe.staticFieldBase(Corners.class.getDeclaredField("own"))));
    }

    static void signals() {
        SignalHandler mine = signal -> {};
        Signal user = new Signal("USR1");
        show(() -> Signal.handle(user, mine), () -> Signal.handle(user, SignalHandler.SIG_IGN) == mine);
        show(() -> Signal.handle(user, mine), () -> Signal.handle(user, SignalHandler.SIG_DFL) == mine);
        show(() -> new Signal("XCPU").getNumber(), () -> Signal.handle(new Signal("SEGV"), mine));
    }

    static void waiting() throws Exception {
        var cleaned = new CountDownLatch(1);
        Cleaner.create().register(new Object(), () -> {
            fail(() -> Thread.sleep(20));
            cleaned.countDown();
        });
        System.gc();
        cleaned.await();
        await(start("patient", () -> { synchronized (cleaned) { cleaned.wait(Long.MAX_VALUE); } }), Thread.State.TIMED_WAITING);
    }

    public static void main(String[] args) throws Exception {
        show(() -> System.getProperty("java.vm.name").equals("other"));
        classes();
        unsafe();
        signals();
        waiting();
    }
}
