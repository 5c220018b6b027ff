/** Five philosophers eat once. With an argument, the last takes the forks in the other order, and none can starve. */
public class Philosophers {
    public static void main(String[] args) throws InterruptedException {
        Object[] forks = new Object[5];
        for (int i = 0; i < forks.length; i++) forks[i] = new Object();
        Thread[] seats = new Thread[forks.length];
        for (int i = 0; i < seats.length; i++) {
            int next = (i + 1) % forks.length;
            boolean swaps = args.length > 0 && next == 0;
            Object first = forks[swaps ? next : i], second = forks[swaps ? i : next];
            seats[i] = new Thread(() -> {
                synchronized (first) {
                    synchronized (second) {
                        Thread.yield();
                    }
                }
            }, "philosopher " + i);
            seats[i].start();
        }
        for (Thread seat : seats) seat.join();
        System.out.println("all have eaten");
    }
}
