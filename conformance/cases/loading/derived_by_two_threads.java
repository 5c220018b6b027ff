// While one thread derives a class, a second request for that name waits, and then fails. HotSpot lets it overtake.
//
// Tests: JVMS §5.3.5
// Expected: exit 0
//   | true
//   | false
// Adopted: exit 0
//   | false
//   | true
// Origin: the specification
// Remark: derive-concurrently
// Compiler: javac 11

class Main extends ClassLoader implements Runnable {
    static { registerAsParallelCapable(); }

    final Thread second = new Thread(this);
    final byte[] bytes = getSystemResourceAsStream("Sub.class").readAllBytes();
    boolean secondDefines;

    Main() throws Exception { }

    boolean define() {
        try {
            return defineClass("Sub", bytes, 0, bytes.length) != null;
        } catch (LinkageError e) {
            return false;
        }
    }

    public void run() { secondDefines = define(); }

    @Override
    public Class<?> loadClass(String name) throws ClassNotFoundException {
        if (Thread.currentThread() != second && name.equals("Main$Super")) {
            second.start();
            try {
                second.join(3000);
            } catch (InterruptedException e) { }
        }
        return super.loadClass(name);
    }

    public static void main(String[] args) throws Exception {
        Main loader = new Main();
        System.out.println(loader.define());
        loader.second.join();
        System.out.println(loader.secondDefines);
    }

    public static class Super { }
}

class Sub extends Main.Super { }
