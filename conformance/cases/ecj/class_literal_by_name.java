// Before ldc could load a class, a class literal was a call of Class.forName, which also initializes the class.
//
// Tests: JVMS §5.5, JLS §12.4.1
// Expected: exit 0
//   | Other
//   | Other
// Origin: the specification
// Compiler: ecj 1.4

class Main {
    public static void main(String[] args) {
        System.out.println(Other.class.getName());
    }
}

class Other {
    static { System.out.println("Other"); }
}
