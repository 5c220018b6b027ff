// A switch on strings goes by hash code and then by equals. These two strings have the same hash code.
//
// Tests: JLS §14.11.3, JVMS §6.5.lookupswitch
// Expected: exit 0
//   | 1
//   | 2
//   | 0
// Origin: the specification

class Main {
    static int choose(String key) {
        switch (key) {
            case "Aa": return 1;
            case "BB": return 2;
            default: return 0;
        }
    }

    public static void main(String[] args) {
        System.out.println(choose("Aa"));
        System.out.println(choose("BB"));
        System.out.println(choose("C#"));
    }
}
