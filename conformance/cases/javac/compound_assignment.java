// A compound assignment evaluates its array and index once, and narrows its result without a cast.
//
// Tests: JLS §15.26.2, JVMS §6.5.dup2, JVMS §6.5.dup2_x2
// Expected: exit 0
//   | -128
//   | 5
//   | 6
//   | 1
// Origin: the specification

class Main {
    public static void main(String[] args) {
        byte[] bytes = {127};
        long[] longs = {5};
        int i = 0;
        System.out.println(bytes[0] += 1);
        System.out.println(longs[i++]++);
        System.out.println(longs[0]);
        System.out.println(i);
    }
}
