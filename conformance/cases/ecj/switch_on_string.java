// ecj compiles a switch on strings to one lookupswitch, where javac uses two switches.
//
// Tests: JLS §14.11.3, JVMS §6.5.lookupswitch
// Expected: exit 0
//   | 2
//   | 0
// Origin: the specification
// Compiler: ecj 8

class Main {
    static int choose(String key) {
        switch (key) {
            case "Aa": return 1;
            case "BB": return 2;
            default: return 0;
        }
    }

    public static void main(String[] args) {
        System.out.println(choose("BB"));
        System.out.println(choose("C#"));
    }
}
