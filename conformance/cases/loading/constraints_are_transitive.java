// Two loaders that must each agree with a third must agree with each other, although the third has loaded nothing.
//
// Tests: JVMS §5.3.4
// Expected: uncaught java.lang.LinkageError
//   | defined
// Permitted: uncaught java.lang.LinkageError
// Origin: the specification
// Remark: load-for-compiler

class Main {
    public static class Token { }

    public static class Library {
        public static Token field;
        public static void take(Token token) { }
    }

    public static void main(String[] args) throws Throwable {
        Loader first = new Loader(), second = new Loader();
        first.initialize("Client");
        second.initialize("Client");
        first.define("Main$Token");
        System.out.println("defined");
        second.define("Main$Token");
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
