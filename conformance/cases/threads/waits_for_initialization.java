// A thread that needs a class which another is initializing waits, and then sees it complete.
//
// Tests: JVMS §5.5, JLS §12.4.2
// Expected: exit 0
//   | 2
// Origin: the specification

class Main extends Thread {
    public void run() { System.out.println(Slow.x); }

    public static void main(String[] args) { new Slow(); }
}

class Slow {
    static int x = 1;

    static {
        new Main().start();
        java.util.concurrent.locks.LockSupport.parkNanos(200_000_000); // time for it to arrive
        x = 2;
    }
}
