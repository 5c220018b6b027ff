// ecj builds the table for a switch on an enum in a synthetic method, where javac uses a class.
//
// Tests: JLS §14.11.3, JVMS §6.5.tableswitch
// Expected: exit 0
//   | down
// Origin: the specification
// Compiler: ecj 8

class Main {
    enum Way { UP, DOWN }

    public static void main(String[] args) {
        switch (Way.DOWN) {
            case UP: System.out.println("up"); break;
            case DOWN: System.out.println("down"); break;
        }
    }
}
