import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Field;
import java.net.URI;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/**
 * Has the JVM that runs it load and link classes without initializing them, and prints a line for each: "ok", or the
 * simple name of the error and its message. It needs --add-opens java.base/java.lang.invoke=ALL-UNNAMED.
 *
 * <ul>
 *   <li>{@code Link image}: every class of the JDK's resolved modules. Each line starts with the class's name.
 *   <li>{@code Link list}: only the names of those classes.
 *   <li>{@code Link names FILE}: the classes of the class path that FILE names, one a line, likewise.
 *   <li>{@code Link bytes FILE}: the class files in FILE, each after its four-byte length, each in a loader of its own.
 * </ul>
 */
public class Link {
    private static final PrintStream OUT = new PrintStream(new BufferedOutputStream(System.out));
    private static final Map<String, byte[]> FILES = new HashMap<>();
    private static MethodHandles.Lookup trusted;

    public static void main(String[] args) throws Exception {
        MethodHandles.lookup();
        Field field = MethodHandles.Lookup.class.getDeclaredField("IMPL_LOOKUP");
        field.setAccessible(true);
        trusted = (MethodHandles.Lookup) field.get(null);
        switch (args[0]) {
            case "image" -> image(Link::ofImage);
            case "list" -> image((name, loader) -> OUT.println(name));
            case "names" -> Files.readAllLines(Path.of(args[1])).forEach(name -> named(name, Link.class.getClassLoader()));
            default -> bytes(args[1]);
        }
        OUT.flush();
    }

    private static void image(BiConsumer<String, ClassLoader> action) throws IOException {
        for (Module module : ModuleLayer.boot().modules()) {
            Path root = FileSystems.getFileSystem(URI.create("jrt:/")).getPath("/modules", module.getName());
            try (Stream<Path> files = Files.walk(root)) {
                List<String> paths = files.map(file -> root.relativize(file).toString()).toList();
                for (String path : paths) {
                    if (path.endsWith(".class") && path.contains("/")) {
                        action.accept(path.substring(0, path.length() - ".class".length()), module.getClassLoader());
                    }
                }
            }
        }
    }

    /** The cheapest way to link a class. It also loads the parameter types of constructors, which the image has. */
    private static void ofImage(String name, ClassLoader loader) {
        try {
            Class.forName(name.replace('/', '.'), false, loader).getConstructors();
            OUT.println(name.concat(" ok"));
        } catch (ClassNotFoundException | LinkageError e) {
            named(name, loader);
        }
    }

    private static void named(String name, ClassLoader loader) {
        OUT.println(name + " " + verdict(() -> Class.forName(name.replace('/', '.'), false, loader)));
    }

    private static void bytes(String file) throws IOException {
        try (DataInputStream in = new DataInputStream(new BufferedInputStream(new FileInputStream(file)))) {
            while (in.available() > 0) {
                byte[] bytes = in.readNBytes(in.readInt());
                OUT.println(verdict(() -> new Loader().define(bytes)));
            }
        }
    }

    /** Looking for a field links its class first. */
    private static String verdict(Callable<Class<?>> load) {
        try {
            trusted.findStaticGetter(load.call(), "no such field", int.class);
            return "ok";
        } catch (NoSuchFieldException linked) {
            return "ok";
        } catch (Exception | LinkageError e) {
            Throwable error = e instanceof IllegalAccessException && e.getCause() != null ? e.getCause() : e;
            String message = String.valueOf(error.getMessage()).replaceAll("[^!-~]+", " ");
            return error.getClass().getSimpleName() + " " + message.substring(0, Math.min(message.length(), 400));
        }
    }

    /** Defines all classes but the platform's itself, so that they are in the run-time packages of the one it is given. */
    private static final class Loader extends ClassLoader {
        Class<?> define(byte[] bytes) {
            return defineClass(null, bytes, 0, bytes.length);
        }

        @Override
        protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            byte[] bytes = name.startsWith("java.") ? null : FILES.computeIfAbsent(name, Loader::read);
            return bytes == null ? super.loadClass(name, resolve) : defineClass(name, bytes, 0, bytes.length);
        }

        private static byte[] read(String name) {
            String path = name.replace('.', '/') + ".class";
            if (getPlatformClassLoader().getResource(path) != null && !name.startsWith("com.sun.tools.")) {
                return null;
            }
            try (InputStream in = getSystemResourceAsStream(path)) {
                return in == null ? null : in.readAllBytes();
            } catch (IOException e) {
                return null;
            }
        }
    }
}
