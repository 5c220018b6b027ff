import java.util.*;
import java.util.concurrent.*;

/** Prints one of each kind of object that the stepper shows by its contents. */
public class Holders {
    enum Day { MON, TUE, WED }

    record Point(int x, Object y) {}

    /** Keys that share a bucket, which makes a tree of it. */
    static <M extends Map<Object, Object>> M colliding(M map) {
        for (int i = 0; i < 100; i++) map.put(i, i);
        for (long i = 1; i <= 12; i++) map.put(i << 32 | i, 0);
        map.keySet().removeIf(key -> key instanceof Integer);
        return map;
    }

    static <M extends Map<Object, Object>> M filled(M map) {
        for (int key : new int[] {33, 2, 17, 1, 40}) map.put(key, -key);
        map.remove(40);
        return map;
    }

    /** Wraps round in a ring of four or five. */
    static Queue<Integer> turned(Queue<Integer> queue) {
        for (int i = 9; i > 2; i--) {
            queue.add(i);
            if (queue.size() > 3) queue.remove();
        }
        return queue;
    }

    static Object[] all;
    static Object[] large;

    public static void main(String[] args) {
        List<Integer> some = List.of(3, 1, 2);
        Map<Object, Object> hash = filled(new HashMap<>()), linked = filled(new LinkedHashMap<>()), tree = filled(new TreeMap<>());
        Map<Object, Object> concurrent = filled(new ConcurrentHashMap<>());
        all = new Object[] {
            new ArrayList<>(some), new ArrayList<>(), new ArrayList<>(some) {}, new LinkedList<>(some), new Vector<>(some),
            Arrays.asList(1, null), new CopyOnWriteArrayList<>(some), some, List.of(), List.of(1), List.of(1, 2),
            some.subList(1, 3), new ArrayList<>(some).subList(1, 2), new LinkedList<>(some).subList(0, 2),
            turned(new ArrayDeque<>(4)), turned(new ArrayBlockingQueue<>(4)), turned(new PriorityQueue<>()),
            turned(new PriorityBlockingQueue<>()), turned(new LinkedBlockingQueue<>()), turned(new LinkedBlockingDeque<>()),
            turned(new ConcurrentLinkedQueue<>()), turned(new ConcurrentLinkedDeque<>()),
            new HashSet<>(some), new LinkedHashSet<>(some), new TreeSet<>(some), new ConcurrentSkipListSet<>(some),
            new CopyOnWriteArraySet<>(some), Collections.newSetFromMap(new HashMap<>()), EnumSet.of(Day.WED, Day.MON),
            Set.of(1), Set.of(1, 2), Set.of(1, 2, 3), Map.of(), Map.of(1, 2), Map.of(1, 2, 3, 4, 5, 6),
            hash, hash.keySet(), hash.values(), hash.entrySet(), linked, linked.keySet(), linked.values(), linked.entrySet(),
            tree, tree.keySet(), tree.values(), tree.entrySet(), concurrent, concurrent.keySet(), concurrent.values(),
            concurrent.entrySet(), filled(new Hashtable<>()),
            filled(new Properties()), filled(new ConcurrentSkipListMap<>()), new EnumMap<>(Map.of(Day.TUE, 2)),
            Collections.emptyList(), Collections.emptySet(), Collections.emptyMap(), Collections.singleton(1),
            Collections.singletonList(1), Collections.singletonMap(1, 2), Collections.nCopies(2, 7),
            Collections.unmodifiableList(new ArrayList<>(some)), Collections.synchronizedSet(new TreeSet<>(some)),
            Collections.unmodifiableMap(tree), Collections.synchronizedMap(hash), hash.entrySet().iterator().next(),
            Map.entry(1, 2), Optional.of(1), new StringBuilder("ab").append(1), new StringBuffer("é☃"),
            new Point(1, new Point(2, List.of(true, 'c', 1.5))), Map.of(Day.MON, List.of(List.of(), Set.of("s"))),
        };
        List<Object> itself = new ArrayList<>();
        itself.add(itself);
        large = new Object[] {colliding(new HashMap<>()), colliding(new ConcurrentHashMap<>()), Collections.nCopies(1000, 7), itself};
        for (Object each : all) System.out.println(each);
    }
}
