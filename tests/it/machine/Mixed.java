import java.lang.ref.WeakReference;
import java.util.*;

/** A little of everything that a state holds: threads, monitors, deep stacks, garbage, exceptions, call sites. */
public class Mixed {
    static final Map<Integer, long[]> table = new HashMap<>();

    static class Late {
        static final double ROOT = Math.sqrt(2);
    }

    static synchronized int descend(int n) {
        return n == 0 ? 1 / n : descend(n - 1);
    }

    static void fill(int from) {
        for (int i = from; i < from + 40; i++) {
            synchronized (table) {
                table.put(i % 50, new long[i]);
                table.notifyAll();
            }
        }
    }

    public static void main(String[] args) throws Exception {
        Object kept = new Object();
        WeakReference<Object> weak = new WeakReference<>(new Object());
        Thread other = new Thread(() -> fill(1000));
        other.start();
        fill(0);
        other.join();
        try {
            descend(150);
        } catch (ArithmeticException e) {
            System.out.println(e.getStackTrace().length);
        }
        System.out.println(weak.get() == null);
        System.gc();
        System.out.println(weak.get() == null);
        System.out.println(Late.ROOT);
        System.out.println(table.size());
        System.err.println(kept.hashCode());
    }
}
