// An object is not an instance of another loader's class of the same name.
//
// Tests: JVMS §6.5.instanceof, JVMS §5.3
// Expected: exit 0
//   | false
// Origin: the specification

class Main {
    public static class Library {
        public static Object make() { return new Token(); }
    }

    public static void main(String[] args) throws Throwable {
        Loader loader = new Loader();
        loader.define("Token");
        loader.initialize("Client");
    }
}

class Token { }

class Client {
    static { System.out.println(Main.Library.make() instanceof Token); }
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
