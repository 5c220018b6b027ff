// Verification that has failed for want of a class fails again, though the class is there by then. HotSpot tries anew.
//
// Tests: JVMS §5.4.1
// Expected: uncaught java.lang.NoClassDefFoundError
//   | failed
// Departure: exit 0
//   | failed
// Origin: the specification
// Remark: resolve-failure-forgotten

class Main extends ClassLoader {
    Main() {
        super(null);
    }

    void define(String name) throws Exception {
        java.io.InputStream file = getSystemResourceAsStream(name.concat(".class"));
        byte[] bytes = new byte[65536];
        int length = 0;
        for (int next; (next = file.read()) >= 0; ) bytes[length++] = (byte) next;
        defineClass(name, bytes, 0, length);
    }

    public static void main(String[] args) throws Throwable {
        Main loader = new Main();
        loader.define("Client");
        try {
            Class.forName("Client", true, loader);
        } catch (NoClassDefFoundError e) {
            System.out.println("failed");
        }
        loader.define("Late");
        Class.forName("Client", true, loader);
    }
}

class Client {
    static Exception widen(Late late) {
        return late;
    }
}

class Late extends Exception { }
