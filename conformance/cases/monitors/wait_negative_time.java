// wait refuses a time that is negative.
//
// Tests: JLS §17.2.1
// Expected: uncaught java.lang.IllegalArgumentException
// Origin: the specification

class Main {
    public static void main(String[] args) throws Exception {
        synchronized (args) {
            args.wait(-1);
        }
    }
}
