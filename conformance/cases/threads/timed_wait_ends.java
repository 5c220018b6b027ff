// A timed wait ends although nobody notifies.
//
// Tests: JLS §17.2.1, JLS §17.3
// Expected: exit 0
//   | awake
// Origin: the specification

class Main {
    public static void main(String[] args) throws Throwable {
        synchronized (args) {
            args.wait(1);
        }
        System.out.println("awake");
    }
}
