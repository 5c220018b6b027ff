// Classes of one package name but two defining loaders are in different run-time packages.
//
// Tests: JVMS §5.3, JVMS §5.4.4
// Expected: uncaught java.lang.IllegalAccessError
// Origin: the specification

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
