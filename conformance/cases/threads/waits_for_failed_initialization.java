// A thread that waits for an initialization which then fails finds the class erroneous.
//
// Tests: JVMS §5.5, JLS §12.4.2
// Expected: exit 0
//   | java.lang.NoClassDefFoundError
// Origin: the specification

class Main extends Thread {
    public void run() {
        try {
            new Doomed();
        } catch (Error e) {
            System.out.println(e.getClass().getName());
        }
    }

    public static void main(String[] args) {
        try {
            new Doomed();
        } catch (ExceptionInInitializerError expected) {
            // Only this thread ran the initializer.
        }
    }
}

class Doomed {
    static int zero;

    static {
        new Main().start();
        java.util.concurrent.locks.LockSupport.parkNanos(200_000_000); // time for it to arrive
        zero /= zero;
    }
}
