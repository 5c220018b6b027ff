// Constraints come from the descriptor of the resolved method. That of a signature polymorphic one has only Object, so
// two loaders may each pass their own class of one name.
//
// Tests: JVMS §5.4.3.3, JVMS §5.3.4
// Expected: exit 0
//   | true
//   | true
// Origin: the specification
// Compiler: javac 11

import java.lang.invoke.MethodHandles;

class Main extends ClassLoader {
    public static void main(String[] args) throws Exception {
        byte[] bytes = getSystemResourceAsStream("Plugin.class").readAllBytes();
        for (int i = 0; i < 2; i++) {
            Main loader = new Main();
            loader.defineClass("Plugin", bytes, 0, bytes.length);
            Class.forName("Plugin", true, loader);
        }
    }
}

class Plugin {
    static {
        try {
            Plugin plugin = new Plugin();
            System.out.println(plugin == (Plugin) MethodHandles.identity(Plugin.class).invokeExact(plugin));
        } catch (Throwable e) {
            System.out.println(e.getClass());
        }
    }
}
