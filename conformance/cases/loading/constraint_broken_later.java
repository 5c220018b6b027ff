// A constraint is kept until the classes are loaded. Then it is the loading of a second class that fails.
//
// Tests: JVMS §5.3.4, JVMS §5.3.5
// Expected: uncaught java.lang.LinkageError
//   | linked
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
        loader.initialize("Client");
        System.out.println("linked");
        loader.define("Main$Token");
    }
}

class Client {
    static { Main.Library.take(null); }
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
