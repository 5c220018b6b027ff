// A request from the thread that is initializing the class completes at once, and sees fields that are not set yet.
//
// Tests: JVMS §5.5, JLS §12.4.2
// Expected: exit 0
//   | 0
//   | 7
// Origin: the specification

class Main {
    public static void main(String[] args) {
        System.out.println(Subject.x);
    }

    static int peek() {
        System.out.println(Subject.x);
        return 7;
    }
}

class Subject {
    static int x = Main.peek();
}
