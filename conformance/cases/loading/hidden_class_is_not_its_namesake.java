// A name in a descriptor denotes the class that the loader has for it, which a hidden class never is. So a hidden class
// cannot pass itself as one of its own name.
//
// Tests: JVMS §4.10.1.2, JVMS §5.4.1
// Expected: uncaught java.lang.VerifyError
//   | defined
// Origin: the specification
// Compiler: javac 17

import java.lang.invoke.MethodHandles;

class Main {
    static void define(String file) throws Exception {
        MethodHandles.lookup().defineHiddenClass(ClassLoader.getSystemResourceAsStream(file).readAllBytes(), true);
        System.out.println("defined");
    }

    static void take(Object anything) { }

    static void take(Twin twin) { }

    public static void main(String[] args) throws Exception {
        define("Modest.class");
        define("Twin.class");
    }
}

class Modest {
    int value = 5;

    int show() {
        Main.take(this);
        return new Modest().value;
    }
}

class Twin {
    void show() { Main.take(this); }
}
