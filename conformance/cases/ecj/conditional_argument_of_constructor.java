// A conditional argument puts a jump between new and the constructor, so frames hold an uninitialized object.
//
// Tests: JVMS §6.5.new, JVMS §4.10.1.4
// Expected: exit 0
//   | none
// Origin: the specification
// Compiler: ecj 8

class Main {
    Main(String text) { System.out.println(text); }

    public static void main(String[] args) {
        new Main(args.length == 0 ? "none" : "some");
    }
}
