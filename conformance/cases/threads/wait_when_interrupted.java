// wait throws at once if the thread has been interrupted. The status is cleared and the monitor is still held.
//
// Tests: JLS §17.2.1, JLS §17.2.3
// Expected: exit 0
//   | false
//   | true
// Origin: the specification

class Main {
    public static void main(String[] args) {
        Thread.currentThread().interrupt();
        synchronized (args) {
            try {
                args.wait();
            } catch (InterruptedException e) {
                System.out.println(Thread.interrupted());
                System.out.println(Thread.holdsLock(args));
            }
        }
    }
}
