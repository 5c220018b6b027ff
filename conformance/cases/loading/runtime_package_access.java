// Classes of one package name but two defining loaders are in different run-time packages.
//
// Tests: JVMS §5.3, JVMS §5.4.4
// Expected: uncaught java.lang.IllegalAccessError
// Origin: the specification
// Compiler: javac 11

class Main {
    public static class Library {
        static int shared;
    }

    public static void main(String[] args) throws Throwable {
        new Loader().initialize("Client");
    }
}

class Client {
    static { Main.Library.shared = 1; }
}

/** Defines its own copies of the classes that it is told to, and leaves every other name to its parent. */
class Loader extends ClassLoader {
    Class<?> define(String name) throws Exception {
        byte[] bytes = getSystemResourceAsStream(name.concat(".class")).readAllBytes();
        return defineClass(name, java.nio.ByteBuffer.wrap(bytes), null);
    }

    void initialize(String name) throws Exception {
        define(name);
        Class.forName(name, true, this);
    }
}
