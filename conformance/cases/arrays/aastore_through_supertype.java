// Arrays are covariant, so a well-typed program can hold a String[] as an Object[]. Only a check at each store keeps
// other objects out.
//
// Tests: JVMS §6.5.aastore, JLS §10.5, JLS §15.26.1
// Expected: uncaught java.lang.ArrayStoreException
//   | stored
// Origin: the specification

class Main {
    public static void main(String[] args) {
        Object[] objects = new String[1];
        objects[0] = "text";
        System.out.println("stored");
        objects[0] = new Object();
    }
}
