// multianewarray fills only the dimensions that it has counts for, each with an array of its own.
//
// Tests: JVMS §6.5.multianewarray, JLS §15.10.2
// Expected: exit 0
//   | 3
//   | true
//   | true
//   | [[I
// Origin: the specification

class Main {
    public static void main(String[] args) {
        int[][][] partial = new int[2][3][];
        System.out.println(partial[1].length);
        System.out.println(partial[1][2] == null);
        System.out.println(partial[0] != partial[1]);
        System.out.println(partial[0].getClass().getName());
    }
}
