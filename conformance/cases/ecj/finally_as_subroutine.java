// For Java 1.4, ecj compiles a finally block once, as a subroutine that both the return and the handler call.
//
// Tests: JVMS §6.5.jsr, JVMS §6.5.ret, JLS §14.20.2, JVMS §4.10.2.5
// Expected: exit 0
//   | finally
//   | 1
//   | finally
//   | caught
// Origin: the specification
// Compiler: ecj 1.4

class Main {
    static int divide(int divisor) {
        try {
            return 1 / divisor;
        } finally {
            System.out.println("finally");
        }
    }

    public static void main(String[] args) {
        System.out.println(divide(1));
        try {
            divide(0);
        } catch (ArithmeticException e) {
            System.out.println("caught");
        }
    }
}
