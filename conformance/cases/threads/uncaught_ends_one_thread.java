// An uncaught exception ends only its own thread, and the monitors that the thread held are free again.
//
// Tests: JVMS §2.10, JVMS §5.7, JLS §11.3
// Expected: exit 0
//   | java.lang.IllegalStateException
//   | free
// Origin: the specification

class Main extends Thread implements Thread.UncaughtExceptionHandler {
    public void run() {
        synchronized (Main.class) {
            throw new IllegalStateException();
        }
    }

    public void uncaughtException(Thread thread, Throwable e) {
        System.out.println(e.getClass().getName());
    }

    public static void main(String[] args) throws Throwable {
        Main thread = new Main();
        thread.setUncaughtExceptionHandler(thread);
        thread.start();
        thread.join();
        synchronized (Main.class) {
            System.out.println("free");
        }
    }
}
