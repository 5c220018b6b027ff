// The return type of a method is constrained as its parameters are.
//
// Tests: JVMS §5.3.4, JVMS §5.4.3.3
// Expected: uncaught java.lang.LinkageError
// Origin: the specification
// Compiler: javac 11

class Main {
    public static class Token { }

    public static class Library {
        public static Token give() { return null; }
    }

    public static void main(String[] args) throws Throwable {
        new Token();
        Loader loader = new Loader();
        loader.define("Main$Token");
        loader.initialize("Client");
    }
}

class Client {
    static { Main.Library.give(); }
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
