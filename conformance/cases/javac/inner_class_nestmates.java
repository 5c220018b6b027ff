// With nests, an inner class uses a private field of its outer class directly.
//
// Tests: JVMS §5.4.4, JVMS §4.7.28
// Expected: exit 0
//   | 8
// Origin: the specification
// Compiler: javac 11

class Main {
    private int count = 7;

    class Inner {
        int next() { return ++count; }
    }

    public static void main(String[] args) {
        System.out.println(new Main().new Inner().next());
    }
}
