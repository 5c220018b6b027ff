// A class settles a conflict of defaults by overriding, and may then call each through its interface.
//
// Tests: JVMS §6.5.invokespecial, JVMS §5.4.3.4
// Expected: exit 0
//   | Left
//   | Right
// Origin: the specification
// Compiler: ecj 8

class Main implements Left, Right {
    public void m() {
        Left.super.m();
        Right.super.m();
    }

    public static void main(String[] args) {
        new Main().m();
    }
}

interface Left {
    default void m() { System.out.println("Left"); }
}

interface Right {
    default void m() { System.out.println("Right"); }
}
