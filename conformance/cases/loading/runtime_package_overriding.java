// A method with package access is overridden by a class of the same loader, and not by that class in another loader.
//
// Tests: JVMS §5.3, JVMS §5.4.5
// Expected: exit 0
//   | Sub
//   | Base
// Origin: the specification

class Main {
    public static class Base {
        String who() { return "Base"; }
        public void introduce() { System.out.println(who()); }
    }

    public static void main(String[] args) throws Throwable {
        Class.forName("Sub");
        new Loader().initialize("Sub");
    }
}

class Sub extends Main.Base {
    static { new Sub().introduce(); }
    String who() { return "Sub"; }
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
