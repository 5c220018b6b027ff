// Reflection makes no instance of an abstract class.
//
// Tests: JVMS §2.12
// Expected: uncaught java.lang.InstantiationException
// Origin: the specification

abstract class Main {
    public static void main(String[] args) throws Exception {
        Main.class.getDeclaredConstructor().newInstance();
    }
}
