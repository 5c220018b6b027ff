// An exception passes through a `finally` block of one method, and is caught in its invoker.
//
// Tests: JVMS §2.10, JVMS §2.6.5
// Expected: exit 0
//   | 1
// Origin: the specification

class Main {
    static int tries;

    static int divide(int a, int b) {
        try {
            return a / b;
        } finally {
            tries++;
        }
    }

    public static void main(String[] args) {
        try {
            divide(7, 0);
        } catch (ArithmeticException e) {
            System.out.println(tries);
        }
    }
}
