// An initializer asks whether assertions are enabled for its class. By default they are not.
//
// Tests: JVMS §5.5, JLS §12.4.2
// Expected: exit 0
//   | finished
// Origin: the specification

class Main {
    public static void main(String[] args) {
        assert false;
        System.out.println("finished");
    }
}
