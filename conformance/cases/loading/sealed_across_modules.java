// Each loader has its own unnamed module, and a listed subclass must be in the module of its sealed superclass.
//
// Tests: JVMS §5.3.5, JVMS §5.3.6
// Expected: uncaught java.lang.IncompatibleClassChangeError
// Origin: the specification
// Compiler: javac 17

class Main {
    public static sealed class Base { }
    public static final class Sub extends Base { }

    public static void main(String[] args) throws Throwable {
        new Loader().define("Main$Sub");
    }
}

/** Defines its own copies of the classes that it is told to, and leaves every other name to its parent. */
class Loader extends ClassLoader {
    Class<?> define(String name) throws Exception {
        java.io.InputStream file = getSystemResourceAsStream(name.concat(".class"));
        byte[] bytes = new byte[65536];
        int length = 0;
        for (int next; (next = file.read()) >= 0; ) bytes[length++] = (byte) next;
        return defineClass(name, bytes, 0, length);
    }
}
