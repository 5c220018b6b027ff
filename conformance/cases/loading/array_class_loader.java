// An array class has the defining loader of its element type, or the bootstrap loader if that is primitive.
//
// Tests: JVMS §5.3.3
// Expected: exit 0
//   | true
//   | true
//   | true
// Origin: the specification

class Main {
    public static void main(String[] args) {
        System.out.println(Main[][].class.getClassLoader() == Main.class.getClassLoader());
        System.out.println(String[].class.getClassLoader() == null);
        System.out.println(int[].class.getClassLoader() == null);
    }
}
