import java.time.Duration;
import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.atomic.*;

/** Virtual threads and pattern switches. */
public class Since21 extends Base {
    record Pair(Object left, Object right) {}

    public static void main(String[] args) throws Exception {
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
        Thread.startVirtualThread(() -> fail(() -> Thread.sleep(100_000)));
    }
}
