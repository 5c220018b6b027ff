// A class initializes its superclass and its interfaces that have default methods, and no other interface.
//
// Tests: JVMS §5.5, JLS §12.4.1, JVMS §2.5.4
// Expected: exit 0
//   | 1
//   | 3
//   | 4
// Origin: the specification

class Main {
    public static void main(String[] args) {
        new Child();
    }

    static int say(int number) {
        System.out.println(number);
        return number;
    }
}

class Parent {
    static int one = Main.say(1);
}

interface Plain {
    int two = Main.say(2);
}

interface WithDefault {
    int three = Main.say(3);

    default void method() {}
}

class Child extends Parent implements Plain, WithDefault {
    static int four = Main.say(4);
}
