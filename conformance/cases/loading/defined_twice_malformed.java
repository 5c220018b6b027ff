// A second definition of a name is refused before its bytes are read. HotSpot reads them first.
//
// Tests: JVMS §5.3.5
// Expected: uncaught java.lang.LinkageError
// Adopted: uncaught java.lang.ClassFormatError
// Origin: the specification
// Remark: derive-which-error

class Main extends ClassLoader {
    public static void main(String[] args) throws Throwable {
        java.io.InputStream file = getSystemResourceAsStream("Thing.class");
        byte[] bytes = new byte[65536];
        int length = 0;
        for (int next; (next = file.read()) >= 0; ) bytes[length++] = (byte) next;
        Main loader = new Main();
        loader.defineClass("Thing", bytes, 0, length);
        loader.defineClass("Thing", bytes, 0, 9);
    }
}

class Thing { }
