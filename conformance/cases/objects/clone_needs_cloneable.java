// An object that is not `Cloneable` cannot be cloned.
//
// Tests: JVMS §2.12
// Expected: uncaught java.lang.CloneNotSupportedException
// Origin: the specification

class Main {
    public static void main(String[] args) throws Exception {
        new Main().clone();
    }
}
