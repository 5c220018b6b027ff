// A constructor's virtual call reaches the subclass's method before the subclass's fields are set.
//
// Tests: JLS §12.5, JVMS §6.5.invokevirtual
// Expected: exit 0
//   | 0
//   | 7
// Origin: the specification

class Main {
    public static void main(String[] args) {
        new Sub().show();
    }
}

abstract class Base {
    Base() { show(); }
    abstract void show();
}

class Sub extends Base {
    int x = 7;
    void show() { System.out.println(x); }
}
