import java.lang.ref.WeakReference;
import java.nio.file.*;
import java.util.*;

/** Programs that use a freedom or the disk, and print the fixed number 42 too. The argument picks one. */
public class Evidence {
    static class Boom extends RuntimeException {}

    static class Finalized {
        @SuppressWarnings({"deprecation", "removal"})
        @Override
        protected void finalize() {
            System.out.println("finalized");
        }
    }

    public static void main(String[] args) throws Exception {
        long start = System.nanoTime();
        switch (args[0]) {
            case "long" -> {
                for (int i = 0; i < 10_000; i++) start += i;
            }
            case "timed" -> System.out.print("took " + (System.nanoTime() - start) + " ns, ");
            case "lambda" -> {
                Runnable lambda = () -> {};
                System.out.println(lambda.getClass().getName());
            }
            case "object" -> System.out.println(new Object());
            case "set" -> System.out.println(Set.of("a", "b", "c", "d", "e", "f", "g"));
            case "property" -> System.out.println(System.getProperty("java.vm.name"));
            case "random" -> System.out.println(Math.random() < 2 && new Random().nextInt(1) == 0);
            case "message" -> {
                try {
                    System.out.println(((Integer) (Object) args[0]).intValue());
                } catch (ClassCastException e) {
                    System.out.println(e.getMessage());
                }
            }
            case "weak" -> {
                WeakReference<Object> weak = new WeakReference<>(new Object());
                System.gc();
                System.out.println(weak.get() == null);
            }
            case "finalizer" -> {
                new Finalized();
                System.gc();
                System.runFinalization();
            }
            case "files" -> {
                Files.createFile(Path.of(args[1], "made"));
                Files.writeString(Path.of(args[1], "log"), "more", StandardOpenOption.APPEND);
                Files.move(Path.of(args[1], "old"), Path.of(args[1], "new"));
                System.out.println(Files.readString(Path.of(args[1], "log")));
            }
            default -> {}
        }
        System.out.println("sum " + 42);
        switch (args[0]) {
            case "throws" -> throw new Boom();
            case "divides" -> System.out.println(1 / (args.length - 1));
            case "exits" -> {
                new Boom().printStackTrace();
                System.exit(1);
            }
            default -> {}
        }
    }
}
