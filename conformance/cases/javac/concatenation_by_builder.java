// Up to Java 8, string concatenation is a chain of calls on a StringBuilder.
//
// Tests: JLS §15.18.1
// Expected: exit 0
//   | -1:2cnull
// Origin: the specification

class Main {
    static String join(int i, long l, char c, Object o) { return i + ":" + l + c + o; }

    public static void main(String[] args) {
        System.out.println(join(-1, 2, 'c', null));
    }
}
