import java.time.Duration;
import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.atomic.*;

/** Virtual threads and pattern switches. */
public class Since21 extends Base {
    record Pair(Object left, Object right) {}

    public static void main(String[] args) throws Exception {
        if (args.length > 0) {
            Carriers.handOver(args[0]);
            return;
        }
        var sum = new LongAdder();
        var gate = new CountDownLatch(10_000);
        try (var executor = Executors.newVirtualThreadPerTaskExecutor()) {
            for (int i = 0; i < 10_000; i++) {
                int n = i;
                executor.submit(() -> { gate.countDown(); gate.await(); Thread.sleep(Duration.ofMillis(2)); sum.add(n); return n; });
            }
        }
        var local = new InheritableThreadLocal<String>();
        local.set("inherited");
        Thread thread = Thread.ofVirtual().name("v", 1).start(() -> show(local::get, Thread.currentThread()::isVirtual,
            () -> new Throwable().getStackTrace()[0].getLineNumber(), () -> StackWalker.getInstance().walk(frames -> frames.findFirst()).get().getLineNumber(),
            () -> Thread.currentThread().getThreadGroup().getName(), () -> new SynchronousQueue<>().take()));
        await(thread, Thread.State.WAITING);
        show(() -> sum, thread::isDaemon, () -> thread.toString().replaceAll("#\\d+", "#"),
            () -> Thread.getAllStackTraces().containsKey(thread), Thread::activeCount);
        thread.interrupt();
        thread.join();
        show(thread::getState, () -> switch ((Object) new Pair(1, "b")) {
            case Pair(Integer i, String s) when i > 0 -> s + i;
            default -> "other";
        });
        show(Carriers::halves);
        Thread.startVirtualThread(() -> fail(() -> Thread.sleep(100_000)));
    }
}

/** One virtual thread waits in the given place for a second, which starts after it. */
class Carriers {
    static final CountDownLatch entered = new CountDownLatch(1), ready = new CountDownLatch(1);

    static void await() {
        entered.countDown();
        Base.fail(ready::await);
    }

    static class Slow { static { await(); } }

    static void handOver(String place) throws Exception {
        Thread first = Thread.startVirtualThread(() -> {
            switch (place) {
                case "initializer" -> new Slow();
                case "monitor" -> { synchronized (Carriers.class) { await(); } }
                default -> await();
            }
        });
        entered.await();
        Base.await(first, Thread.State.WAITING);
        Thread.startVirtualThread(ready::countDown).join();
        first.join();
    }

    /** A sum over each number of 16 bits that is not NaN, and over floats of every size. */
    static long halves() {
        long sum = 0;
        for (int i = 0; i < 1 << 16; i++) {
            float wide = Float.float16ToFloat((short) i), any = Float.intBitsToFloat(i << 16 | i * 0x1000 & 0xffff | i & 1 ^ i >> 4 & 1);
            sum = sum * 31 + Float.floatToIntBits(wide) + (any == any ? Float.floatToFloat16(any) : 0);
        }
        return sum;
    }
}
