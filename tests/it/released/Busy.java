import java.io.*;
import java.nio.ByteBuffer;
import java.nio.file.*;
import java.util.*;
import java.util.concurrent.locks.LockSupport;
import java.util.zip.*;

/** A program whose state has something of every kind. The tests stop it at the starts of its methods. */
public class Busy {
    static class Late {
        static long value = Long.parseLong("40") + 2;
    }

    static class Broken {
        static int value = Integer.parseInt("none");
    }

    record Point(int x, double y) {}

    static final Object lock = new Object();
    static int count;
    static boolean done;

    static long deep(int n, long sum, double half) {
        return n == 0 ? bottom(sum) : n + deep(n - 1, sum + 1, half / 2);
    }

    static long bottom(long sum) {
        return sum;
    }

    static int divide(int a, int b) {
        return a / b;
    }

    static int made(int size) {
        return size;
    }

    static void opened() {}

    static void waiting() {}

    static void files() throws IOException {
        Deflater deflater = new Deflater();
        ByteBuffer direct = ByteBuffer.allocateDirect(64).putLong(7);
        try (InputStream in = new FileInputStream("in.txt");
                OutputStream out = new DeflaterOutputStream(new FileOutputStream("out.z"), deflater);
                DirectoryStream<Path> names = Files.newDirectoryStream(Path.of("classes"))) {
            out.write(in.read());
            out.write(System.in.read());
            Iterator<Path> each = names.iterator();
            each.next();
            opened();
            out.write(in.readAllBytes());
            out.write(System.in.readAllBytes());
            System.out.println(each.hasNext());
        }
        byte[] back = new InflaterInputStream(new FileInputStream("out.z")).readAllBytes();
        System.out.println(new String(back) + direct.getLong(0));
    }

    static void threads() throws InterruptedException {
        List<Thread> all = new ArrayList<>();
        all.add(new Thread(() -> {
            synchronized (lock) {
                try {
                    while (!done) lock.wait();
                } catch (InterruptedException e) {
                    throw new AssertionError(e);
                }
                count += 1;
            }
        }));
        all.add(new Thread(() -> {
            while (!done) LockSupport.parkNanos(1_000_000_000L);
            count += 10;
        }));
        all.forEach(Thread::start);
        Thread.sleep(5);
        synchronized (lock) {
            all.add(new Thread(() -> { synchronized (lock) { count *= 2; } }));
            all.get(2).start();
            Thread.sleep(5);
            waiting();
            done = true;
            lock.notifyAll();
        }
        for (Thread thread : all) thread.join();
        System.out.println(count);
    }

    public static void main(String[] args) throws Exception {
        Object weak = new java.lang.ref.WeakReference<>(new int[9]);
        System.out.println(new StringBuilder(made(16)).append(deep(100, 0, 1.0)).append(weak.hashCode()));
        System.out.println(Late.value + " " + new Point(1, 2.5) + "x".repeat(2).intern());
        for (int i = 0; i < 2; i++) {
            try {
                System.out.println(i == 0 ? divide(1, count) : Broken.value);
            } catch (ArithmeticException | LinkageError e) {
                System.out.println(e + " " + e.getStackTrace()[0].getMethodName());
            }
        }
        files();
        threads();
        System.gc();
        System.out.println(((java.lang.ref.Reference<?>) weak).get() + " " + System.nanoTime());
        System.out.println(Broken.value);
    }
}
