// Class.forName initializes a class only if it is asked to.
//
// Tests: JVMS §5.5, JLS §12.4.1
// Expected: exit 0
//   | loaded
//   | Subject
// Origin: the specification

class Main {
    public static void main(String[] args) throws Throwable {
        Class.forName("Subject", false, Main.class.getClassLoader());
        System.out.println("loaded");
        Class.forName("Subject");
    }
}

class Subject {
    static { System.out.println("Subject"); }
}
