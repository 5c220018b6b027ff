// ecj puts the test of a loop after its body, so the body is first reached by a backward jump.
//
// Tests: JVMS §6.5.goto, JVMS §6.5.if_icmp_cond, JVMS §4.10.1.4
// Expected: exit 0
//   | 6
// Origin: the specification
// Compiler: ecj 8

class Main {
    public static void main(String[] args) {
        int sum = 0;
        for (int x : new int[] {1, 2, 3}) sum += x;
        System.out.println(sum);
    }
}
