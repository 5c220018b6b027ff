// A lambda that uses this becomes a private instance method, which the call site reaches by a handle.
//
// Tests: JVMS §6.5.invokedynamic, JLS §15.27.4
// Expected: exit 0
//   | 7
// Origin: the specification
// Compiler: ecj 8

class Main {
    int x = 7;

    Runnable printer() { return () -> System.out.println(x); }

    public static void main(String[] args) {
        new Main().printer().run();
    }
}
