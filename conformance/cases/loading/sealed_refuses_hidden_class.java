// No class can name a hidden class, so a sealed type does not permit one, whatever it was called in its class file.
//
// Tests: JVMS §5.3.5
// Expected: uncaught java.lang.IncompatibleClassChangeError
// Origin: HotSpot 17 and 25
// Compiler: javac 17

import java.lang.invoke.MethodHandles;

class Main {
    public static void main(String[] args) throws Throwable {
        byte[] bytes = ClassLoader.getSystemResourceAsStream("Circle.class").readAllBytes();
        MethodHandles.lookup().defineHiddenClass(bytes, false);
    }
}

sealed interface Shape permits Circle { }

final class Circle implements Shape { }
