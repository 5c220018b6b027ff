// A continue and a break that leave two finally blocks call two subroutines in turn.
//
// Tests: JVMS §6.5.jsr, JVMS §6.5.ret, JLS §14.20.2, JVMS §4.10.2.5
// Expected: exit 0
//   | 1212
// Origin: the specification
// Compiler: ecj 1.4

class Main {
    public static void main(String[] args) {
        int digits = 0;
        for (int i = 0; ; i++) {
            try {
                try {
                    if (i == 0) continue;
                    break;
                } finally {
                    digits = digits * 10 + 1;
                }
            } finally {
                digits = digits * 10 + 2;
            }
        }
        System.out.println(digits);
    }
}
