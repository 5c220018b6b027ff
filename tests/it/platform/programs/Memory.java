import java.lang.ref.*;
import java.nio.*;
import java.util.*;
import java.util.function.IntUnaryOperator;
import sun.misc.Unsafe;

/** References, cleaners, raw memory, and going on after the heap or the stack has run out. Run with -Xmx24m. */
public class Memory extends Base {
    static long counter = 5;
    short field = 3;

    static int descend(int depth) { return descend(depth + 1) + 1; }

    /** Tries the action at every depth, from the deepest up, until there is room for it. */
    static void atTheBrink(Action action) throws Throwable {
        try { atTheBrink(action); } catch (StackOverflowError e) { action.run(); }
    }

    static Object fill() {
        List<Object> kept = new LinkedList<>();
        while (true) kept.add(new int[100]);
    }

    public static void main(String[] args) throws Throwable {
        var queue = new ReferenceQueue<Object>();
        Object strong = new Object();
        var weak = new WeakReference<>(new Object(), queue);
        var phantom = new PhantomReference<>(new Object(), queue);
        var held = new WeakReference<>(strong, queue);
        var soft = new SoftReference<>(new byte[1000]);
        var map = new WeakHashMap<>(Map.of(new Object(), 1));
        var interned = new WeakReference<>(("un" + args.length).intern());
        var cleaned = new java.util.concurrent.CountDownLatch(1);
        Cleaner.create().register(new Object(), cleaned::countDown);
        System.gc();
        cleaned.await();
        show(weak::get, interned::get, () -> Set.of(queue.remove(), queue.remove()).equals(Set.of(weak, phantom)),
            () -> held.get() == strong, () -> soft.get() != null, () -> { while (!map.isEmpty()) Thread.sleep(1); return map; },
            () -> new StringBuilder("jv").append("mspec").toString().intern() == "jvmspec");
        show(Memory::fill, Memory::fill, soft::get, () -> new byte[100 << 20], () -> "x".repeat(100 << 20), () -> new int[1 << 20].length);
        for (int i = 0; i < 3000; i++) ("x".repeat(10_000) + i).intern();

        show(() -> descend(0), () -> { try { return descend(0); } catch (StackOverflowError e) { return e.getStackTrace().length; } });
        IntUnaryOperator[] recursive = {null};
        recursive[0] = n -> recursive[0].applyAsInt(n + 1) + 1;
        show(() -> recursive[0].applyAsInt(0), () -> kinds(() -> atTheBrink(() -> System.out.print(""))));
        List<Object> cycle = new ArrayList<>();
        cycle.add(List.of(cycle));
        show(cycle::hashCode);

        var field = Unsafe.class.getDeclaredField("theUnsafe");
        field.setAccessible(true);
        Unsafe unsafe = (Unsafe) field.get(null);
        long block = unsafe.allocateMemory(16);
        unsafe.setMemory(block, 16, (byte) 1);
        var counter = Memory.class.getDeclaredField("counter");
        show(() -> unsafe.getInt(unsafe.reallocateMemory(block, 32) + 3),
            () -> unsafe.getAndAddLong(unsafe.staticFieldBase(counter), unsafe.staticFieldOffset(counter), 2) + Memory.counter,
            () -> unsafe.getShort(new Memory(), unsafe.objectFieldOffset(Memory.class.getDeclaredField("field"))),
            () -> ((Memory) unsafe.allocateInstance(Memory.class)).field,
            () -> ByteBuffer.allocateDirect(16).order(ByteOrder.BIG_ENDIAN).asIntBuffer().put(new int[] {1, 2}).get(1),
            () -> { for (int i = 0; i < 100; i++) ByteBuffer.allocateDirect(1 << 20); return "freed"; });
    }
}
