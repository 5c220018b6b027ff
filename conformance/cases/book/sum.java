// A loop has a stack map frame wherever a jump lands.
//
// Tests: JVMS §4.10.1, JVMS §4.7.4
// Expected: exit 0
//   | 3
// Origin: the specification

class Main {
    static int sum(int n) {
        int sum = 0;
        for (int i = 1; i <= n; i++) {
            sum += i;
        }
        return sum;
    }

    public static void main(String[] args) {
        System.out.println(sum(2));
    }
}
