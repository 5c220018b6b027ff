// The VM goes on after main has returned, for as long as a thread that is not a daemon is alive.
//
// Tests: JVMS §5.7, JLS §12.8
// Expected: exit 0
//   | after main
// Origin: the specification

class Main extends Thread {
    final Thread main = currentThread();

    public void run() {
        try {
            main.join();
            System.out.println("after main");
        } catch (InterruptedException e) {
            System.out.println("interrupted");
        }
    }

    public static void main(String[] args) { new Main().start(); }
}
