// The JVMS only says that loadClass is invoked. HotSpot holds the monitor of a loader that is not parallel capable.
//
// Tests: JVMS §5.3.2
// Expected: exit 0
//   | true
//   | false
// Permitted: exit 0
//   | false
//   | false
// Origin: HotSpot 17 and 25
// Remark: load-locks-loader

class Main extends ClassLoader {
    @Override
    public Class<?> loadClass(String name) throws ClassNotFoundException {
        System.out.println(Thread.holdsLock(this));
        throw new ClassNotFoundException(name);
    }

    public static void main(String[] args) {
        Main loader = new Main();
        try {
            Class.forName("Missing", false, loader);
        } catch (ClassNotFoundException e) {
            System.out.println(Thread.holdsLock(loader));
        }
    }
}
