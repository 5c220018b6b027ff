import java.lang.reflect.Method;
import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.ReentrantLock;

/** Programs whose output the JVMS does not fix. The argument picks one. */
public class Open {
    static int count;

    enum Colour { RED, GREEN, BLUE, CYAN, BLACK }

    static void dive() {
        count++;
        dive();
    }

    static void inThreads(int threads, Runnable work) throws InterruptedException {
        Thread[] all = new Thread[threads];
        for (int i = 0; i < threads; i++) (all[i] = new Thread(work)).start();
        for (Thread thread : all) thread.join();
    }

    static void race() throws InterruptedException {
        StringBuffer order = new StringBuffer();
        AtomicInteger tickets = new AtomicInteger();
        ReentrantLock lock = new ReentrantLock();
        inThreads(3, () -> {
            int me = tickets.incrementAndGet();
            for (int i = 0; i < 40; i++) {
                count++;
                synchronized (Open.class) {
                    order.append(me);
                }
                lock.lock();
                Thread.yield();
                lock.unlock();
            }
        });
        System.out.println(count + " " + order);
    }

    static void pool() throws Exception {
        ExecutorService pool = Executors.newFixedThreadPool(3);
        BlockingQueue<Integer> done = new LinkedBlockingQueue<>();
        for (int i = 0; i < 12; i++) {
            int job = i;
            pool.submit(() -> {
                Thread.sleep(job % 3);
                return done.add(job);
            });
        }
        for (int i = 0; i < 12; i++) System.out.println(done.take().intValue());
        pool.shutdown();
        System.out.println(pool.awaitTermination(50, TimeUnit.SECONDS));
    }

    static void handOver() throws InterruptedException {
        Object turn = new Object();
        inThreads(3, () -> {
            for (int i = 0; i < 5; i++) {
                synchronized (turn) {
                    System.out.println(count++);
                    turn.notify();
                    try {
                        turn.wait(3);
                    } catch (InterruptedException e) {
                        return;
                    }
                }
            }
        });
    }

    public static void main(String[] args) throws Exception {
        switch (args[0]) {
            case "clock" -> System.out.println(System.nanoTime() % 1000003 + System.currentTimeMillis());
            case "random" -> {
                Random random = new Random();
                for (int i = 0; i < 40; i++) System.out.print(random.nextBoolean() ? 'H' : 'T');
            }
            case "hashes" -> {
                for (Colour colour : new HashSet<>(Arrays.asList(Colour.values()))) System.out.println(colour.ordinal());
                System.out.println(new Object());
            }
            case "property" -> System.out.println(System.getProperty("java.vm.name"));
            case "members" -> {
                for (Method method : String.class.getMethods()) count = 3 * count + method.getParameterCount();
                System.out.println(count + " " + System.nanoTime());
            }
            case "depth" -> {
                try {
                    dive();
                } catch (StackOverflowError e) {
                    System.out.println(count);
                }
            }
            case "heap" -> {
                try {
                    System.out.println(new long[20_000_000].length);
                } catch (OutOfMemoryError e) {
                    System.out.println("full");
                }
            }
            case "message" -> {
                try {
                    System.out.println(args[0].getClass().getSuperclass().getSuperclass().getName());
                } catch (NullPointerException e) {
                    System.out.println(e.getMessage());
                }
            }
            case "race" -> race();
            case "pool" -> pool();
            default -> handOver();
        }
    }
}
