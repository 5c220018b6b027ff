// A synchronized block has a handler that exits the monitor and throws again.
//
// Tests: JLS §14.19, JVMS §6.5.monitorexit
// Expected: exit 0
//   | false
// Origin: the specification

class Main {
    public static void main(String[] args) {
        try {
            synchronized (args) {
                throw new IllegalStateException();
            }
        } catch (IllegalStateException e) {
            System.out.println(Thread.holdsLock(args));
        }
    }
}
