import java.lang.management.*;
import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.atomic.*;
import java.util.concurrent.locks.*;
import java.util.stream.*;

/** Interrupts, timed waits, thread states, java.util.concurrent, and the end of a run. */
public class Threads extends Base {
    static class Fibonacci extends RecursiveTask<Integer> {
        final int n;
        Fibonacci(int n) { this.n = n; }
        protected Integer compute() {
            if (n < 2) return n;
            var first = new Fibonacci(n - 1).fork();
            return new Fibonacci(n - 2).compute() + first.join();
        }
    }

    static void interrupt(String name, Thread.State state, Action action) throws InterruptedException {
        Thread thread = start(name, action);
        await(thread, state);
        thread.interrupt();
        thread.join();
        System.out.println(thread.getState() + " " + thread.isAlive() + " " + thread.getStackTrace().length);
    }

    static void deadlock() throws Exception {
        Object monitor = new Object();
        var lock = new ReentrantLock();
        var both = new CyclicBarrier(2);
        Thread a = start("a", () -> { synchronized (monitor) { both.await(); lock.lock(); } });
        Thread b = start("b", () -> { lock.lock(); both.await(); synchronized (monitor) {} });
        ThreadMXBean bean = ManagementFactory.getThreadMXBean();
        while (bean.findDeadlockedThreads() == null) Thread.sleep(1);
        for (ThreadInfo info : bean.getThreadInfo(new long[] {a.getId(), b.getId()}, true, true)) {
            System.out.println(info.getThreadName() + " " + info.getThreadState() + " " + info.getLockOwnerName() + " "
                + info.getLockInfo().getClassName() + " " + info.getLockedSynchronizers().length);
            for (MonitorInfo held : info.getLockedMonitors()) System.out.println(held.getLockedStackFrame().getLineNumber());
        }
        show(bean::findMonitorDeadlockedThreads, () -> bean.getThreadInfo(9999), () -> b.getStackTrace()[0].getLineNumber(),
            () -> bean.dumpAllThreads(false, false).length == bean.getThreadCount(),
            () -> ManagementFactory.getRuntimeMXBean().getPid() == ProcessHandle.current().pid(),
            () -> ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed() > 0,
            () -> ManagementFactory.getClassLoadingMXBean().getLoadedClassCount() > 100,
            () -> ManagementFactory.getOperatingSystemMXBean().getAvailableProcessors() > 0);
    }

    public static void main(String[] args) throws Exception {
        Thread main = Thread.currentThread();
        Object monitor = new Object();
        show(main::getName, main::getState, main::getPriority, main::getThreadGroup, main.getThreadGroup()::getParent,
            Thread::activeCount, () -> new Thread().getName(), () -> Thread.getAllStackTraces().containsKey(main));
        interrupt("sleeper", Thread.State.TIMED_WAITING, () -> Thread.sleep(Long.MAX_VALUE));
        interrupt("waiter", Thread.State.WAITING, () -> { synchronized (monitor) { monitor.wait(); } });
        interrupt("joiner", Thread.State.TIMED_WAITING, () -> main.join(100_000));
        interrupt("taker", Thread.State.WAITING, () -> new SynchronousQueue<>().take());
        interrupt("parker", Thread.State.WAITING, () -> { LockSupport.park(); System.out.println(Thread.interrupted()); });
        synchronized (monitor) {
            await(start("entrant", () -> { synchronized (monitor) {} }), Thread.State.BLOCKED);
            long before = System.nanoTime();
            monitor.wait(20);
            LockSupport.parkUntil(System.currentTimeMillis() + 5);
            System.out.println(System.nanoTime() - before >= 20_000_000);
        }

        ExecutorService pool = Executors.newFixedThreadPool(4);
        var counts = new ConcurrentHashMap<Integer, LongAdder>();
        Callable<Object> count = () -> {
            for (int i = 0; i < 2000; i++) counts.computeIfAbsent(i % 3, key -> new LongAdder()).increment();
            return null;
        };
        pool.invokeAll(Collections.nCopies(8, count));
        var timer = Executors.newSingleThreadScheduledExecutor();
        show(() -> counts, () -> pool.submit(() -> 1 / args.length).get(), () -> new ForkJoinPool(3).invoke(new Fibonacci(14)),
            () -> IntStream.range(0, 5000).parallel().boxed().collect(Collectors.groupingByConcurrent(i -> i % 2, Collectors.counting())),
            () -> CompletableFuture.supplyAsync(() -> 6).thenCombine(CompletableFuture.supplyAsync(() -> 7, pool), (x, y) -> x * y).get(),
            () -> new CompletableFuture<>().orTimeout(5, TimeUnit.MILLISECONDS).join(),
            () -> timer.schedule(() -> "later", 5, TimeUnit.MILLISECONDS).get(),
            () -> new Semaphore(0).tryAcquire(2, TimeUnit.MILLISECONDS), () -> kinds(main::start));
        pool.shutdown();
        timer.shutdownNow();
        System.out.println(pool.awaitTermination(1, TimeUnit.MINUTES));
        deadlock();

        System.setErr(System.out);
        Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println("hook")));
        new Thread(() -> fail(main::join)).start();
        throw new IllegalStateException("the end", new Error("cause"));
    }
}
