// A string constant is the very object that String.intern gives for the same characters.
//
// Tests: JVMS §5.1, JVMS §6.5.ldc
// Expected: exit 0
//   | true
// Origin: the specification

class Main {
    public static void main(String[] args) {
        String built = new String(new char[] {'k', 'e', 'y'});
        System.out.println(built.intern() == "key");
    }
}
