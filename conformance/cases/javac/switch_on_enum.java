// A switch on an enum goes through a table that a synthetic class builds, so that the constants may be reordered.
//
// Tests: JLS §14.11.3, JLS §13.4.26, JVMS §6.5.tableswitch
// Expected: exit 0
//   | down
// Origin: the specification

class Main {
    enum Way { UP, DOWN }

    public static void main(String[] args) {
        switch (Way.DOWN) {
            case UP: System.out.println("up"); break;
            case DOWN: System.out.println("down"); break;
        }
    }
}
