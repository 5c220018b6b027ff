// The same bytes make two classes in two loaders. Each loader remembers its own, and defines arrays of it.
//
// Tests: JVMS §5.3, JVMS §5.3.2
// Expected: exit 0
//   | false
//   | true
//   | true
// Origin: the specification

class Main {
    public static void main(String[] args) throws Throwable {
        Loader loader = new Loader();
        Class<?> copy = loader.define("Thing");
        System.out.println(copy == Thing.class);
        System.out.println(Class.forName("Thing", false, loader) == copy);
        System.out.println(Class.forName("[LThing;", false, loader).getClassLoader() == loader);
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
