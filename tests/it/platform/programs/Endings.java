import java.util.concurrent.CountDownLatch;
import java.util.concurrent.locks.ReentrantLock;
import sun.misc.Signal;
import sun.misc.Unsafe;

/** Runs whose ending or schedule is the model's own. The argument picks one. */
public class Endings extends Base {
    record Deep(int number) {}

    static void deadlock() throws Exception {
        var lock = new ReentrantLock();
        var locked = new CountDownLatch(1);
        synchronized (Endings.class) {
            start("other", () -> { lock.lock(); locked.countDown(); synchronized (Endings.class) {} });
            locked.await();
            lock.lock();
        }
    }

    static void race() throws Exception {
        var order = new StringBuffer();
        Thread other = start("other", () -> { for (int i = 0; i < 400; i++) order.append('b'); });
        for (int i = 0; i < 400; i++) order.append('a');
        other.join();
        System.out.println(order);
    }

    public static void main(String[] args) throws Throwable {
        var field = Unsafe.class.getDeclaredField("theUnsafe");
        field.setAccessible(true);
        Unsafe unsafe = (Unsafe) field.get(null);
        switch (args[0]) {
            case "deadlock" -> {
                Runtime.getRuntime().addShutdownHook(new Thread());
                deadlock();
            }
            case "alone" -> Thread.currentThread().join();
            case "handled" -> {
                var signalled = new CountDownLatch(1);
                Signal.handle(new Signal("TERM"), signal -> signalled.countDown());
                System.out.println("ready");
                signalled.await();
                System.out.println("handled");
            }
            case "handler" -> {
                Thread.currentThread().setUncaughtExceptionHandler((thread, thrown) -> { throw new Error(); });
                throw new IllegalStateException();
            }
            case "brink" -> {
                Memory.atTheBrink(() -> args[0] = new Deep(args.length).toString());
                System.out.println(args[0]);
            }
            case "race" -> race();
            case "object" -> unsafe.getLong(new int[2], Unsafe.ARRAY_INT_BASE_OFFSET + 4L);
            case "forged" -> unsafe.putInt(new Object[1], (long) Unsafe.ARRAY_OBJECT_BASE_OFFSET, 1);
            case "block" -> unsafe.putLong(unsafe.allocateMemory(8) + 1, 0);
            default -> {
                Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println("hook")));
                Signal.handle(new Signal("TERM"), Signal.handle(new Signal("TERM"), signal -> {}));
                System.out.println("ready");
                if (args[0].equals("sleep")) Thread.sleep(60_000); else Thread.currentThread().join();
            }
        }
    }
}
