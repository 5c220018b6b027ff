// A plain write is seen by the thread that reads the volatile flag which was set after it.
//
// Tests: JLS §17.4.5, JLS §17.4.4
// Expected: exit 0
//   | 42
// Origin: the specification

class Main extends Thread {
    static int data;
    static volatile boolean ready;

    public void run() {
        data = 42;
        ready = true;
    }

    public static void main(String[] args) {
        new Main().start();
        while (!ready) {
            Thread.yield();
        }
        System.out.println(data);
    }
}
