// A second definition of a name is refused before its bytes are read. HotSpot reads them first.
//
// Tests: JVMS §5.3.5
// Expected: uncaught java.lang.LinkageError
// Adopted: uncaught java.lang.ClassFormatError
// Origin: the specification
// Remark: derive-which-error
// Compiler: javac 11

class Main extends ClassLoader {
    public static void main(String[] args) throws Throwable {
        byte[] bytes = getSystemResourceAsStream("Thing.class").readAllBytes();
        Main loader = new Main();
        loader.defineClass("Thing", bytes, 0, bytes.length);
        loader.defineClass("Thing", bytes, 0, 9);
    }
}

class Thing { }
