// For old targets, ecj copies the unimplemented methods of an interface into an abstract class, as abstract methods.
//
// Tests: JVMS §5.4.3.3, JVMS §5.4.6
// Expected: exit 0
//   | Sub
// Origin: the specification
// Compiler: ecj 1.3

class Main {
    public static void main(String[] args) {
        Base base = new Sub();
        base.run();
    }
}

abstract class Base implements Runnable { }

class Sub extends Base {
    public void run() { System.out.println("Sub"); }
}
