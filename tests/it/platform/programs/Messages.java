import java.lang.reflect.Array;
import java.util.*;
import java.util.function.Function;

/** The messages of exceptions that the machine raises. */
public class Messages extends Base {
    static Messages none;
    static int[][] rows = new int[300][];
    static Object[] objects = {null};
    Messages next;
    long wide;
    int index = 1;
    String text;

    static Messages nothing(int a, String[] b, StringBuilder c, long d) { return null; }
    static int one() { return 1; }
    static int parameter(long first, String second) { return second.length(); }
    static int assigned(String text) { text = null; return text.length(); }
    int own() { return text.length(); }

    static int afterHandler(Object value) {
        try { value = Integer.parseInt("x"); } catch (RuntimeException e) { return value.hashCode(); }
        return 0;
    }

    static int inLoop(List<String> texts) {
        int sum = 0;
        for (String text : texts) switch (sum) { case 0: sum++; break; default: sum += text.length(); }
        return sum;
    }

    public static void main(String[] args) {
        Messages ring = new Messages();
        ring.next = ring;
        show(() -> none.wide, () -> none.wide = 3, () -> none.wide++, () -> rows[2][0], () -> rows[200][1] = 2,
            () -> rows[ring.index].length, () -> rows[one()][0], () -> rows[one() + 1][0]++,
            () -> ((long[]) objects[0])[0] = 1L, () -> ((double[]) objects[0])[0], () -> ((boolean[]) null)[0],
            () -> nothing(0, null, null, 0).next, () -> parameter(1, null), () -> assigned(""), () -> ring.own(),
            () -> ring.next.next.next.next.next.next.text.indexOf("a", 2), () -> afterHandler(null),
            () -> inLoop(Arrays.asList("a", null)), () -> (args.length == 0 ? none : ring.next).index,
            () -> { throw null; }, () -> { synchronized (none) { return 0; } }, () -> (int) (Integer) objects[0],
            () -> new HashMap<String, Integer>().get("k") + 1, () -> (new int[1][][])[0][0], () -> (ring.text = null).length(),
            () -> new NullPointerException(), () -> Objects.requireNonNull(null), () -> "".concat(null),
            () -> ((Function<String, Integer>) String::length).apply(null), () -> Array.getLength(null),
            () -> { for (int x : rows[0]) return x; return 0; }, () -> { switch (ring.text) { default: return 0; } },
            () -> { try { return none.index; } catch (NullPointerException e) { return e.fillInStackTrace(); } });
        show(() -> 1 / args.length, () -> 1L % args.length, () -> rows[300], () -> rows[-1], () -> new int[args.length - 1],
            () -> new int[2][args.length - 3], () -> new long[Integer.MAX_VALUE], () -> (String) (Object) 1,
            () -> (Runnable) (Object) ring, () -> (String[]) objects, () -> ((Object[]) new String[1])[0] = 1,
            () -> ring.clone(), () -> Class.forName("no.Such"), () -> Class.forName("[Lno.Such;"),
            () -> Class.forName("java/lang/String"), () -> Class.forName(""), () -> Class.forName("no.Such", false, null),
            () -> Array.get(rows, 300), () -> Array.getInt(rows, 0), () -> Array.newInstance(int.class, -1),
            () -> Array.getLength(""), () -> Array.getByte(new int[1], 0));
        fail(ring::notify, ring::wait, () -> Thread.sleep(-1), () -> Array.set(new int[1], 0, null),
            () -> Array.set(new int[1], 0, "a"), () -> Array.set(new String[1], 0, 1), () -> Array.setInt(new String[1], 0, 1),
            () -> System.arraycopy(rows, 299, rows, 0, 2), () -> System.arraycopy("", 0, rows, 0, 2),
            () -> System.arraycopy(new int[1], 0, new long[1], 0, 1), () -> System.arraycopy(null, 0, rows, 0, 1),
            () -> System.arraycopy(new Object[] {1}, 0, new String[1], 0, 1), () -> unbound(1));
    }

    static native void unbound(int value);
}
