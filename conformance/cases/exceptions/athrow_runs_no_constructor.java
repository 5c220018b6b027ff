// athrow throws an object that exists already, and may throw it again. No constructor runs, unlike when an instruction
// fails.
//
// Tests: JVMS §6.5.athrow, JVMS §2.10
// Expected: exit 0
//   | made
//   | caught
//   | caught
// Origin: the specification

class Main {
    public static void main(String[] args) {
        Oops oops = new Oops();
        for (int i = 0; i < 2; i++) {
            try {
                throw oops;
            } catch (Oops e) {
                System.out.println("caught");
            }
        }
    }
}

class Oops extends Exception {
    Oops() { System.out.println("made"); }
}
