import java.lang.instrument.*;
import java.security.ProtectionDomain;
import java.util.*;

/** An agent and its program. A transformer replaces a text in the class files that have it. */
public class Agents extends Base {
    static Instrumentation agent;

    record Replace(String name, String from, String to) implements ClassFileTransformer {
        public byte[] transform(ClassLoader loader, String name, Class<?> old, ProtectionDomain domain, byte[] bytes) {
            return name.equals(this.name) ? edit(bytes, from, to) : null;
        }
    }

    static byte[] edit(byte[] bytes, String from, String to) {
        var latin = java.nio.charset.StandardCharsets.ISO_8859_1;
        return new String(bytes, latin).replace(from, to).getBytes(latin);
    }

    static class Target {
        static int calls;
        private static String secret() { return "cow"; }

        static String speak(Action meanwhile) throws Throwable {
            calls++;
            meanwhile.run();
            return "red " + secret() + " " + calls;
        }
    }

    static class Counter {
        static int one() { return 1; }
    }

    public static void premain(String options, Instrumentation instrumentation) {
        System.out.println("premain " + options);
        if (options.equals("fail")) throw new IllegalStateException();
        agent = instrumentation;
        agent.addTransformer(new Replace("Agents$Target", "red", "big"));
        agent.addTransformer(new Replace("java/util/BitSet", "nbits < 0", "NBITS < 0"));
        agent.addTransformer(new Replace("Agents$Counter", "\4\u00ac", "\1\u00ac"));
    }

    static void redefine(String from, String to) throws Exception {
        byte[] bytes = ClassLoader.getSystemResourceAsStream("Agents$Target.class").readAllBytes();
        agent.redefineClasses(new ClassDefinition(Target.class, edit(bytes, from, to)));
    }

    static void retransform() throws Exception { agent.retransformClasses(Target.class); }

    public static void main(String[] args) throws Throwable {
        show(() -> Target.speak(() -> {}), () -> new BitSet(-1), () -> kinds(() -> Counter.one()));
        Replace dogs = new Replace("Agents$Target", "cow", "dog"), old = new Replace("Agents$Target", "big", "old");
        agent.addTransformer(dogs, true);
        agent.addTransformer(old, true);
        show(() -> Target.speak(Agents::retransform), () -> Target.speak(() -> {}));
        agent.removeTransformer(dogs);
        agent.removeTransformer(old);
        show(() -> Target.speak(Agents::retransform), () -> Target.speak(() -> redefine("cow", "owl")));
        fail(() -> redefine("calls", "total"), () -> agent.retransformClasses(int[].class));
        show(() -> kinds(() -> redefine("\u00b0\0\0", "\u00ac\0\0")), () -> Target.speak(() -> {}));
        agent.addTransformer(new Replace("java/util/ArrayList", "Illegal Capacity", "Illegal CAPACITY"), true);
        agent.retransformClasses(ArrayList.class);
        show(() -> new ArrayList<>(-1), () -> Arrays.stream(agent.getAllLoadedClasses()).filter(it -> it == Target.class).count());
    }
}
