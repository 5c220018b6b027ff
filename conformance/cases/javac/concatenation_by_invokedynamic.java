// From Java 9, string concatenation is one invokedynamic with a recipe.
//
// Tests: JVMS §6.5.invokedynamic, JLS §15.18.1
// Expected: exit 0
//   | -1:2cnull
// Origin: the specification
// Compiler: javac 11

class Main {
    static String join(int i, long l, char c, Object o) { return i + ":" + l + c + o; }

    public static void main(String[] args) {
        System.out.println(join(-1, 2, 'c', null));
    }
}
