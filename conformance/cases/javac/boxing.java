// Boxing a small int gives a shared object, and unboxing null throws.
//
// Tests: JLS §5.1.7, JLS §5.1.8
// Expected: uncaught java.lang.NullPointerException
//   | true
// Origin: the specification

class Main {
    public static void main(String[] args) {
        Integer one = 127, other = 127, none = null;
        System.out.println(one == other);
        System.out.println(none + 1);
    }
}
