// An instruction that throws has no other effect.
//
// Tests: JVMS §6.5.aastore, JLS §11.1.3
// Expected: exit 0
//   | kept
// Origin: the specification

class Main {
    public static void main(String[] args) {
        Object[] strings = new String[] {"kept"};
        try {
            strings[0] = args;
        } catch (ArrayStoreException e) {
            System.out.println((String) strings[0]);
        }
    }
}
