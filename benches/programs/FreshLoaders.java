import java.nio.file.*;

/** Defines, verifies and runs Tiny so many times, each in a loader of its own. */
public class FreshLoaders extends ClassLoader {
    public static void main(String[] args) throws Exception {
        byte[] bytes = Files.readAllBytes(Paths.get("Tiny.class"));
        for (int i = Integer.parseInt(args[0]); i > 0; i--) {
            Class<?> tiny = new FreshLoaders().defineClass("Tiny", bytes, 0, bytes.length);
            tiny.getMethod("main", String[].class).invoke(null, (Object) args);
        }
    }
}
