// The protected check goes by run-time package, so code that verifies in one loader fails in another.
//
// Tests: JVMS §5.3, JVMS §4.10.1.8
// Expected: uncaught java.lang.VerifyError
// Origin: the specification

class Main {
    public static class Base {
        protected int guarded;
    }

    public static void main(String[] args) throws Throwable {
        new Loader().initialize("Sub");
    }
}

class Sub extends Main.Base {
    static { new Main.Base().guarded = 1; }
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
