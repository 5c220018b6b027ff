import java.util.Arrays;
import java.util.concurrent.Callable;

/** Prints what each call gives or throws, so that two VMs can be compared line by line. */
class Transcript {
    interface Action { void run() throws Exception; }

    static void show(String label, Callable<?> call) {
        Object result;
        try {
            result = call.call();
        } catch (Exception | LinkageError e) {
            result = e;
        }
        System.out.println(label + ": " + Arrays.deepToString(new Object[] {result}));
    }

    static void act(String label, Action action) {
        show(label, () -> {
            action.run();
            return "done";
        });
    }

    static String[] sorted(String[] names) {
        if (names != null) Arrays.sort(names);
        return names;
    }

    /** Bytes that compress, but not to nothing. */
    static byte[] sample(int size) {
        byte[] bytes = new byte[size];
        for (int i = 0, seed = 1; i < size; i++) {
            seed = seed * 1103515245 + 12345;
            bytes[i] = i > 300 && seed >>> 28 > 1 ? bytes[i - 300] : (byte) ('a' + (seed >>> 16) % 23);
        }
        return bytes;
    }
}
