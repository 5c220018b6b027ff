// Resolving a field fails if the two loaders have loaded different classes for its type.
//
// Tests: JVMS §5.3.4, JVMS §5.4.3.2
// Expected: uncaught java.lang.LinkageError
// Origin: the specification

class Main {
    public static class Token { }

    public static class Library {
        public static Token field;
        public static void take(Token token) { }
    }

    public static void main(String[] args) throws Throwable {
        new Token();
        Loader loader = new Loader();
        loader.define("Main$Token");
        loader.initialize("Client");
    }
}

class Client {
    static { Main.Library.field = null; }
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

    void initialize(String name) throws Exception {
        define(name);
        Class.forName(name, true, this);
    }
}
