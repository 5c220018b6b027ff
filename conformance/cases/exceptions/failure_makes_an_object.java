// When an instruction fails there is no exception object yet. The VM makes one, whose stack trace starts at the
// failing method, and only then looks for a handler.
//
// Tests: JVMS §2.10, JVMS §6.5.idiv, JLS §11.1.2
// Expected: exit 0
//   | java.lang.ArithmeticException
//   | divide
// Origin: the specification

class Main {
    static int divide(int a, int b) { return a / b; }

    public static void main(String[] args) {
        try {
            divide(1, 0);
        } catch (RuntimeException e) {
            System.out.println(e.getClass().getName());
            System.out.println(e.getStackTrace()[0].getMethodName());
        }
    }
}
