import java.lang.invoke.*;
import java.util.concurrent.*;
import java.util.concurrent.atomic.*;
import java.util.concurrent.locks.*;

/** Programs that show the memory model and the flags of a search. The argument names the one to run. */
public class Weak {
    static final VarHandle X = handle("x"), Y = handle("y");

    static VarHandle handle(String name) {
        try {
            return MethodHandles.lookup().findVarHandle(Weak.class, name, int.class);
        } catch (ReflectiveOperationException e) {
            throw new AssertionError(e);
        }
    }

    public static void main(String[] args) throws Throwable {
        try {
            Weak.class.getDeclaredMethod(args[0]).invoke(new Weak());
        } catch (java.lang.reflect.InvocationTargetException e) {
            throw e.getCause();
        }
    }

    int x, y, a, b;
    long wide;
    volatile int u, v;
    Box box;

    static class Box {
        final int[] fixed = {1};
        int loose = 1;
    }

    void both(Runnable one, Runnable other) throws InterruptedException {
        Thread first = new Thread(one), second = new Thread(other);
        first.start();
        second.start();
        first.join();
        second.join();
        System.out.println(new StringBuilder().append(a).append(b));
    }

    void storesPlain() throws Exception { both(() -> { x = 1; a = y; }, () -> { y = 1; b = x; }); }

    void storesVolatile() throws Exception { both(() -> { u = 1; a = v; }, () -> { v = 1; b = u; }); }

    void storesReleased() throws Exception {
        both(() -> { X.setRelease(this, 1); a = (int) Y.getAcquire(this); }, () -> { Y.setRelease(this, 1); b = (int) X.getAcquire(this); });
    }

    void storesFenced() throws Exception {
        both(
            () -> { X.setOpaque(this, 1); VarHandle.fullFence(); a = (int) Y.getOpaque(this); },
            () -> { Y.setVolatile(this, 1); b = (int) X.getVolatile(this); });
    }

    void messageOpaque() throws Exception {
        both(() -> { x = 1; Y.setOpaque(this, 1); }, () -> { a = (int) Y.getOpaque(this); if (a == 1) b = x; });
    }

    void messageLazy() throws Exception {
        AtomicInteger flag = new AtomicInteger();
        both(() -> { x = 1; flag.lazySet(1); }, () -> { a = flag.get(); if (a == 1) b = x; });
    }

    void messageFenced() throws Exception {
        both(
            () -> { x = 1; VarHandle.releaseFence(); Y.setOpaque(this, 1); },
            () -> { a = (int) Y.getOpaque(this); VarHandle.acquireFence(); if (a == 1) b = x; });
    }

    void raceBeforeVolatile() throws Exception { both(() -> { u = 1; x = 1; }, () -> { a = x; b = u; }); }

    void twoReads() throws Exception { both(() -> x = 1, () -> { a = x; b = x; }); }

    void halves() throws Exception { both(() -> wide = 1L << 32 | 1, () -> { long seen = wide; a = (int) (seen >> 32); b = (int) seen; }); }

    void finals() throws Exception { both(() -> box = new Box(), () -> { Box seen = box; if (seen != null) { a = seen.fixed[0]; b = seen.loose; } }); }

    void thinAir() throws Exception { both(() -> { a = x; if (a != 0) y = 1; }, () -> { b = y; if (b != 0) x = 1; }); }

    void loadsOpaque() throws Exception {
        both(() -> { a = (int) X.getOpaque(this); Y.setOpaque(this, 1); }, () -> { b = (int) Y.getOpaque(this); X.setOpaque(this, 1); });
    }

    void spinPlain() throws Exception { both(() -> { while (x == 0 && y == 0) {} }, () -> x = 1); }

    void spinOpaque() throws Exception { both(() -> { while ((int) X.getOpaque(this) == 0) {} }, () -> X.setOpaque(this, 1)); }

    void pool() throws Exception {
        AtomicInteger count = new AtomicInteger();
        ExecutorService pool = Executors.newFixedThreadPool(2);
        for (int i = 0; i < 2; i++) pool.execute(count::incrementAndGet);
        pool.shutdown();
        System.out.println(pool.awaitTermination(1, TimeUnit.HOURS) ? count.get() : -1);
    }

    void spinnerAwaitsTimeout() throws Exception {
        new Thread(() -> { while (u == 0) {} }).start();
        System.out.println(new CountDownLatch(1).await(1, TimeUnit.HOURS));
        u = 1;
    }

    void waitsOnce() throws Exception {
        new Thread(() -> { synchronized (this) { x = 1; notify(); } }).start();
        synchronized (this) { if (x == 0) wait(); System.out.println(x); }
    }

    void diesWithLock() {
        Lock lock = new ReentrantLock();
        lock.lock();
        new Thread(lock::lock).start();
        throw new IllegalStateException();
    }

    void losesUpdate() throws Exception {
        both(() -> u++, () -> u++);
        if (u < 2) System.exit(3);
    }

    void crowd() throws Exception {
        for (int i = 0; i < 30; i++) new Thread(() -> { u = 1; v = 1; }).start();
        new Thread(() -> { if (u > v) throw new IllegalStateException(); }).start();
    }

    void commonPool() {
        Runnable add = () -> x++;
        java.util.concurrent.CompletableFuture<?> one = java.util.concurrent.CompletableFuture.runAsync(add);
        java.util.concurrent.CompletableFuture.allOf(one, java.util.concurrent.CompletableFuture.runAsync(add)).join();
        if (x != 2) throw new AssertionError();
    }

    void processors() { System.out.println(Runtime.getRuntime().availableProcessors()); }
}
