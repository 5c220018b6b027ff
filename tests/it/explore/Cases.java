import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.atomic.*;
import java.util.concurrent.locks.*;

/** Small concurrent programs. The argument names the one to run. */
public class Cases {
    interface Job { void run() throws Exception; }

    static Thread start(Job job) {
        Thread thread = new Thread(() -> {
            try {
                job.run();
            } catch (RuntimeException e) {
                throw e;
            } catch (Exception e) {
                System.out.println(e.getClass().getSimpleName());
            }
        });
        thread.start();
        return thread;
    }

    static void together(Job... jobs) throws InterruptedException {
        List<Thread> threads = new ArrayList<>();
        for (Job job : jobs) threads.add(start(job));
        for (Thread thread : threads) thread.join();
    }

    public static void main(String[] args) throws Exception {
        Cases.class.getDeclaredMethod(args[0]).invoke(new Cases());
    }

    int count, data;
    boolean ready;
    volatile boolean wants0, wants1, published;
    volatile int turn;

    void peterson() throws Exception {
        together(
            () -> { wants0 = true; turn = 1; while (wants1 && turn == 1) {} count++; wants0 = false; },
            () -> { wants1 = true; turn = 0; while (wants0 && turn == 0) {} count++; wants1 = false; });
        System.out.println(count);
    }

    void petersonSwapped() throws Exception {
        together(
            () -> { turn = 1; wants0 = true; while (wants1 && turn == 1) {} count++; wants0 = false; },
            () -> { turn = 0; wants1 = true; while (wants0 && turn == 0) {} count++; wants1 = false; });
        System.out.println(count);
    }

    void bothWait() throws Exception {
        together(
            () -> { wants0 = true; while (wants1) {} wants0 = false; },
            () -> { wants1 = true; while (wants0) {} wants1 = false; });
        System.out.println("done");
    }

    void spinnerFirst() throws Exception {
        Thread spinner = new Thread(() -> { while (true) {} });
        spinner.setDaemon(true);
        spinner.start();
        together(() -> System.out.print("a"), () -> System.out.print("b"));
    }

    void plainFlag() throws Exception {
        together(() -> { data = 1; ready = true; }, () -> System.out.println(ready ? data : -1));
    }

    void volatileFlag() throws Exception {
        together(() -> { data = 1; published = true; }, () -> System.out.println(published ? data : -1));
    }

    void anyWaiter() throws Exception {
        for (String name : List.of("first", "second")) {
            int before = count;
            start(() -> { synchronized (this) { count++; wait(); System.out.println(name); System.exit(0); } });
            while (true) synchronized (this) { if (count > before) break; }
        }
        synchronized (this) { notify(); }
    }

    void lostNotification() throws Exception {
        together(() -> { synchronized (this) { wait(); } }, () -> { synchronized (this) { notify(); } });
        System.out.println("done");
    }

    void timedWait() throws Exception {
        together(
            () -> { synchronized (this) { if (!ready) wait(60_000); System.out.println(ready); } },
            () -> { synchronized (this) { ready = true; notify(); } });
    }

    void sleepOrdersNothing() throws Exception {
        together(() -> { Thread.sleep(1000); System.out.print("a"); }, () -> System.out.print("b"));
    }

    void polling() throws Exception {
        together(() -> { while (!published) Thread.sleep(10); System.out.println(data); }, () -> { data = 7; published = true; });
    }

    void interrupt() throws Exception {
        Thread sleeper = start(() -> { Thread.sleep(1000); System.out.println("rested"); });
        sleeper.interrupt();
    }

    void threadState() throws Exception {
        Thread thread;
        synchronized (this) {
            thread = start(() -> { synchronized (this) { wait(5); } });
            while (thread.getState() != Thread.State.BLOCKED) {}
        }
        System.out.println(thread.getState());
    }

    void checkThenAct() throws Exception {
        AtomicInteger sum = new AtomicInteger(), unsafe = new AtomicInteger();
        Job job = () -> { sum.incrementAndGet(); unsafe.set(unsafe.get() + 1); };
        together(job, job);
        System.out.println(sum + " " + unsafe);
    }

    void tryLock() throws Exception {
        Lock lock = new ReentrantLock();
        together(
            () -> { lock.lock(); count++; lock.unlock(); },
            () -> { if (lock.tryLock()) { count += 10; lock.unlock(); } });
        System.out.println(count);
    }

    void lockOrder() throws Exception {
        Lock a = new ReentrantLock(), b = new ReentrantLock();
        together(() -> { a.lock(); b.lock(); b.unlock(); a.unlock(); }, () -> { b.lock(); a.lock(); a.unlock(); b.unlock(); });
    }

    void queueLength() throws Exception {
        ReentrantLock lock = new ReentrantLock();
        lock.lock();
        start(() -> { lock.lock(); lock.unlock(); });
        System.out.println(lock.getQueueLength());
        lock.unlock();
    }

    void semaphoreAndLatch() throws Exception {
        Semaphore permit = new Semaphore(1);
        CountDownLatch done = new CountDownLatch(2);
        for (int digit : new int[] {1, 2}) {
            start(() -> { permit.acquire(); count = count * 10 + digit; permit.release(); done.countDown(); });
        }
        done.await();
        System.out.println(count);
    }

    void queue() throws Exception {
        BlockingQueue<String> queue = new ArrayBlockingQueue<>(1);
        start(() -> { queue.put("a"); queue.put("b"); });
        start(() -> queue.put("c"));
        System.out.println(queue.take() + queue.take() + queue.take());
    }

    void executor() throws Exception {
        ExecutorService pool = Executors.newSingleThreadExecutor();
        Future<?> task = pool.submit(() -> count++);
        count++;
        task.get();
        pool.shutdown();
        System.out.println(count);
    }

    void sharedList() throws Exception {
        List<String> list = new ArrayList<>(4);
        together(() -> list.add("a"), () -> list.add("b"));
        System.out.println(list);
    }

    void sharedReaders() throws Exception {
        Map<String, Integer> map = new HashMap<>(Map.of("k", 1));
        String text = new String(new char[] {'k'});
        Job job = () -> { for (String key : map.keySet()) System.out.println(String.format("%s=%d", key, map.get(text))); };
        together(job, job);
    }

    static class A { static int x = B.y + 1; }
    static class B { static int y = A.x + 1; }

    void initializers() throws Exception {
        together(() -> data = A.x, () -> count = B.y);
        System.out.println(data + " " + count);
    }

    void literalLock() throws Exception {
        Job job = () -> { synchronized ("lock") { synchronized (B.class) { count++; } } };
        together(job, job);
        System.out.println(count);
    }

    void workerThrows() throws Exception {
        together(() -> { if (published) throw new IllegalStateException("late"); }, () -> published = true);
    }

    void daemonOutlivesMain() throws Exception {
        Thread main = Thread.currentThread(), daemon = new Thread(() -> {
            while (main.isAlive()) {}
            System.out.println("after");
        });
        daemon.setDaemon(true);
        daemon.start();
    }

    void collection() throws Exception {
        together(() -> { int seen = count; System.gc(); count = seen + 1; }, () -> count++);
        System.out.println(count);
    }

    void unbounded() throws Exception {
        together(() -> { while (!published) count++; }, () -> published = true);
    }
}
