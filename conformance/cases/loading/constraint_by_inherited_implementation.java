// Preparation fails if a class implements an interface with an inherited method, and the loaders of those two disagree
// on a name.
//
// Tests: JVMS §5.4.2, JVMS §5.3.4
// Expected: uncaught java.lang.LinkageError
// Origin: the specification

class Main {
    public static class Token { }

    public static class Base {
        public void take(Token token) { }
    }

    public static void main(String[] args) throws Throwable {
        new Token();
        Loader loader = new Loader();
        loader.define("Main$Token");
        loader.define("Sink");
        loader.initialize("Sub");
    }
}

interface Sink {
    void take(Main.Token token);
}

class Sub extends Main.Base implements Sink { }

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
