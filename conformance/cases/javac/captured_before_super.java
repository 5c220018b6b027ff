// An anonymous class stores what it captures before its super call, so the superclass's constructor can already use
// it.
//
// Tests: JLS §12.5, JVMS §6.5.putfield
// Expected: exit 0
//   | 7
// Origin: the specification

class Main {
    Main() { show(); }

    void show() { }

    public static void main(String[] args) {
        int captured = args.length + 7;
        new Main() {
            void show() { System.out.println(captured); }
        };
    }
}
