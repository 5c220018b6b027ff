// A loader may not define a name for which it has already been the initiating loader.
//
// Tests: JVMS §5.3.5, JVMS §5.3.2
// Expected: uncaught java.lang.LinkageError
// Origin: the specification

class Main {
    public static void main(String[] args) throws Throwable {
        Loader loader = new Loader();
        Class.forName("Thing", false, loader);
        loader.define("Thing");
    }
}

class Thing { }

/** Defines its own copies of the classes that it is told to, and leaves every other name to its parent. */
class Loader extends ClassLoader {
    Class<?> define(String name) throws Exception {
        java.io.InputStream file = getSystemResourceAsStream(name.concat(".class"));
        byte[] bytes = new byte[65536];
        int length = 0;
        for (int next; (next = file.read()) >= 0; ) bytes[length++] = (byte) next;
        return defineClass(name, bytes, 0, length);
    }
}
