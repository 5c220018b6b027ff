// A lambda is an invokedynamic whose operands are the values that it captures.
//
// Tests: JVMS §6.5.invokedynamic, JLS §15.27.4
// Expected: exit 0
//   | 4294967297
// Origin: the specification

class Main {
    interface Op {
        long on(int x);
    }

    static Op adder(long n) { return x -> x + n; }

    public static void main(String[] args) {
        System.out.println(adder(1L << 32).on(1));
    }
}
