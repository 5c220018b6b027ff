// Verification that has failed for want of a class fails again, though the class is there by then. HotSpot tries anew.
//
// Tests: JVMS §5.4.1
// Expected: uncaught java.lang.NoClassDefFoundError
//   | failed
// Departure: exit 0
//   | failed
// Origin: the specification
// Remark: resolve-failure-forgotten
// Compiler: javac 11

class Main extends ClassLoader {
    Main() {
        super(null);
    }

    void define(String name) throws Exception {
        byte[] bytes = getSystemResourceAsStream(name.concat(".class")).readAllBytes();
        defineClass(name, bytes, 0, bytes.length);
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
