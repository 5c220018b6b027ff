// A generic override is reached through a bridge method, whose cast catches an argument of the wrong class.
//
// Tests: JLS §15.12.4.5, JVMS §6.5.checkcast
// Expected: uncaught java.lang.ClassCastException
//   | text
// Origin: the specification

class Main {
    interface Sink<T> {
        void take(T value);
    }

    static class Printer implements Sink<String> {
        public void take(String value) { System.out.println(value); }
    }

    public static void main(String[] args) {
        Sink raw = new Printer();
        raw.take("text");
        raw.take(args);
    }
}
