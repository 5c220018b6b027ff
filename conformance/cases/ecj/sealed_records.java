// A record may implement a sealed interface, and a pattern is an instanceof and a cast.
//
// Tests: JVMS §4.7.31, JVMS §4.7.30, JVMS §6.5.instanceof
// Expected: exit 0
//   | 9
// Origin: the specification
// Compiler: ecj 17

class Main {
    sealed interface Shape { }
    record Square(int side) implements Shape { }

    public static void main(String[] args) {
        Shape shape = new Square(3);
        if (shape instanceof Square square) System.out.println(square.side() * square.side());
    }
}
