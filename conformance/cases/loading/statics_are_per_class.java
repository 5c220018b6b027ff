// Each loader's copy of a class has its own static fields and is initialized on its own.
//
// Tests: JVMS §5.3, JVMS §5.4.2
// Expected: exit 0
//   | 1
//   | 1
// Origin: the specification

class Main {
    public static void main(String[] args) throws Throwable {
        new Loader().initialize("Counter");
        new Loader().initialize("Counter");
    }
}

class Counter {
    static int count;
    static { System.out.println(++count); }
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
