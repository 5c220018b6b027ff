// Two threads that count under one monitor lose no update, in any schedule.
//
// Tests: JVMS §6.5.monitorenter, JLS §17.1
// Expected: exit 0
//   | 4
// Origin: the specification

class Main extends Thread {
    static int count;

    static synchronized void add() { count++; }

    public void run() {
        add();
        add();
    }

    public static void main(String[] args) throws Throwable {
        Main first = new Main(), second = new Main();
        first.start();
        second.start();
        first.join();
        second.join();
        System.out.println(count);
    }
}
