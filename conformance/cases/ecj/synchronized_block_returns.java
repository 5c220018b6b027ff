// A return from within a synchronized block exits the monitor with the result waiting on the stack.
//
// Tests: JLS §14.19, JVMS §6.5.monitorexit
// Expected: exit 0
//   | true
//   | false
// Origin: the specification
// Compiler: ecj 8

class Main {
    static boolean inside(Object lock) {
        synchronized (lock) {
            return Thread.holdsLock(lock);
        }
    }

    public static void main(String[] args) {
        System.out.println(inside(args));
        System.out.println(Thread.holdsLock(args));
    }
}
