// A call from one loader's class to another's links if both mean the same class by each name in the descriptor.
//
// Tests: JVMS §5.3.4, JVMS §5.4.3.3
// Expected: exit 0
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
        Class.forName("Main$Token", false, loader);
        loader.initialize("Client");
        System.out.println("linked");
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
