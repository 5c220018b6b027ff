// A thread cannot enter a monitor until its owner has left.
//
// Tests: JVMS §6.5.monitorenter, JLS §14.19
// Expected: exit 0
//   | main
//   | other
// Origin: the specification

class Main extends Thread {
    public void run() {
        synchronized (Main.class) {
            System.out.println("other");
        }
    }

    public static void main(String[] args) {
        synchronized (Main.class) {
            new Main().start();
            Thread.yield();
            System.out.println("main");
        }
    }
}
