import java.nio.file.*;
import java.security.SecureRandom;

/** Code that runs above the machine's own frames, and that asks the world for things. */
public class Nested {
    static class Late {
        static int value = inInitializer();
        static int inInitializer() { return 3; }
    }

    public static Object inReflection() { return "reflected"; }

    public static void main(String[] args) throws Exception {
        ClassLoader loader = new ClassLoader() {
            protected Class<?> findClass(String name) { return inLoader(); }
            Class<?> inLoader() { throw new IllegalStateException("asked"); }
        };
        try { Class.forName("Absent", false, loader); } catch (IllegalStateException e) { System.out.println(e); }
        System.out.println(Late.value);
        System.out.println(Nested.class.getMethod("inReflection").invoke(null));
        Runnable lambda = () -> System.out.println(System.nanoTime());
        Thread thread = new Thread(lambda);
        thread.start();
        Files.writeString(Path.of(args[0]), Long.toString(new SecureRandom().nextLong()));
        System.out.println(Files.readString(Path.of(args[0])));
    }
}
