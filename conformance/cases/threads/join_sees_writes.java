// After join, a thread has ended and its writes are visible.
//
// Tests: JLS §17.4.5, JLS §17.4.4
// Expected: exit 0
//   | 7
//   | false
// Origin: the specification

class Main extends Thread {
    int result;

    public void run() { result = 7; }

    public static void main(String[] args) throws Throwable {
        Main thread = new Main();
        thread.start();
        thread.join();
        System.out.println(thread.result);
        System.out.println(thread.isAlive());
    }
}
