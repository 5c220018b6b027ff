// Before nests, an inner class reaches a private field of its outer class through synthetic methods.
//
// Tests: JLS §13.1, JVMS §5.4.4
// Expected: exit 0
//   | 8
// Origin: the specification

class Main {
    private int count = 7;

    class Inner {
        int next() { return ++count; }
    }

    public static void main(String[] args) {
        System.out.println(new Main().new Inner().next());
    }
}
