// A loader may define a name only once.
//
// Tests: JVMS §5.3.5
// Expected: uncaught java.lang.LinkageError
// Origin: the specification
// Compiler: javac 11

class Main {
    public static void main(String[] args) throws Throwable {
        Loader loader = new Loader();
        loader.define("Thing");
        loader.define("Thing");
    }
}

class Thing { }

/** Defines its own copies of the classes that it is told to, and leaves every other name to its parent. */
class Loader extends ClassLoader {
    Class<?> define(String name) throws Exception {
        byte[] bytes = getSystemResourceAsStream(name.concat(".class")).readAllBytes();
        return defineClass(name, java.nio.ByteBuffer.wrap(bytes), null);
    }
}
