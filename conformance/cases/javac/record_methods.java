// The equals and toString methods of a record are invokedynamic instructions that are given handles to its fields.
//
// Tests: JVMS §6.5.invokedynamic, JVMS §4.7.30
// Expected: exit 0
//   | true
//   | Box[size=1]
// Origin: the specification
// Compiler: javac 17

class Main {
    record Box(int size) { }

    public static void main(String[] args) {
        System.out.println(new Box(1).equals(new Box(1)));
        System.out.println(new Box(1));
    }
}
