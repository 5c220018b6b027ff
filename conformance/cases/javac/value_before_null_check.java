// The right side of an array assignment is evaluated before the array is found to be null.
//
// Tests: JLS §15.26.1, JVMS §6.5.iastore
// Expected: uncaught java.lang.NullPointerException
//   | value
// Origin: the specification

class Main {
    static int value() {
        System.out.println("value");
        return 1;
    }

    public static void main(String[] args) {
        int[] array = null;
        array[0] = value();
    }
}
