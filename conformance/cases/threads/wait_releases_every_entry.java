// wait gives up a monitor however often it was entered, and takes it back as often.
//
// Tests: JLS §17.2.1, JLS §17.2.2, JVMS §6.5.monitorenter
// Expected: exit 0
//   | notifying
//   | true
//   | false
// Origin: the specification

class Main extends Thread {
    static final Object lock = new Object();
    static boolean ready;

    public void run() {
        synchronized (lock) {
            System.out.println("notifying");
            ready = true;
            lock.notify();
        }
    }

    public static void main(String[] args) throws Throwable {
        synchronized (lock) {
            synchronized (lock) {
                new Main().start();
                while (!ready) lock.wait();
            }
            System.out.println(Thread.holdsLock(lock));
        }
        System.out.println(Thread.holdsLock(lock));
    }
}
