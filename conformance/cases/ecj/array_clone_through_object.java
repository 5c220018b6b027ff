// For old targets, ecj names Object.clone when it clones an array. This is the kind of code that HotSpot is lenient
// for.
//
// Tests: JVMS §4.10.1.8, JLS §10.7
// Expected: uncaught java.lang.VerifyError
// Adopted: exit 0
//   | 2
// Origin: the specification
// Compiler: ecj 1.3
// Remark: verify-array-clone

class Main {
    public static void main(String[] args) {
        System.out.println(Copier.copy(new int[2]).length);
    }
}

class Copier {
    static int[] copy(int[] array) { return (int[]) array.clone(); }
}
