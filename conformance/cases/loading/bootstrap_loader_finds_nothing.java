// The bootstrap class loader loads the library's classes, and does not look on the class path.
//
// Tests: JVMS §5.3.1
// Expected: uncaught java.lang.ClassNotFoundException
//   | true
// Origin: the specification

class Main {
    public static void main(String[] args) throws Exception {
        System.out.println(Class.forName("java.lang.Runnable", false, null) == Runnable.class);
        Class.forName("Main", false, null);
    }
}
