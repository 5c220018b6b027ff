// new comes before the arguments of a constructor, and invokestatic after those of a method. Initialization follows
// the instruction.
//
// Tests: JVMS §5.5, JVMS §6.5.new, JVMS §6.5.invokestatic, JLS §15.9.4
// Expected: exit 0
//   | Made
//   | argument
//   | argument
//   | Called
// Origin: the specification

class Main {
    static int argument() {
        System.out.println("argument");
        return 0;
    }

    public static void main(String[] args) {
        new Made(argument());
        Called.m(argument());
    }
}

class Made {
    static { System.out.println("Made"); }
    Made(int x) { }
}

class Called {
    static { System.out.println("Called"); }
    static void m(int x) { }
}
