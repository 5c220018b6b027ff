// A handler clears the operand stack, so a try within an expression makes the compiler save pending operands in
// locals.
//
// Tests: JLS §14.20.1, JVMS §2.10
// Expected: exit 0
//   | 12
// Origin: the specification
// Compiler: javac 17

class Main {
    public static void main(String[] args) {
        System.out.println(10 + switch (args.length) {
            default -> {
                try {
                    yield 1 / args.length;
                } catch (ArithmeticException e) {
                    yield 2;
                }
            }
        });
    }
}
