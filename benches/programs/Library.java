import java.io.*;
import java.lang.invoke.*;
import java.math.*;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.time.*;
import java.util.*;
import java.util.concurrent.*;
import java.util.regex.*;
import java.util.stream.*;

/** Work that is mostly the class library's: `Library NAME ROUNDS` prints a checksum. */
public class Library {
    record Order(int id, String customer, long cents) implements Serializable {}

    static List<Order> orders(int count, int seed) {
        Random random = new Random(seed);
        return IntStream.range(0, count).mapToObj(i -> new Order(i, "c" + random.nextInt(97), random.nextInt(9999))).toList();
    }

    static long round(String name, int n) throws Throwable {
        switch (name) {
            case "Decimals":
                BigDecimal sum = BigDecimal.ZERO;
                for (int i = 1; i < 150; i++) sum = sum.add(BigDecimal.ONE.divide(BigDecimal.valueOf(i + n), new MathContext(60)));
                return sum.toString().hashCode() + BigInteger.valueOf(n + 3).pow(300).toString().length();
            case "Dates":
                LocalDateTime start = LocalDateTime.of(2000, 1, 1, 0, 0);
                return IntStream.range(0, 40).map(i -> LocalDateTime.parse(start.plusHours(n * 977L + i).toString()).getDayOfYear()).sum();
            case "Digests":
                byte[] text = ("é" + n).repeat(1500).getBytes(StandardCharsets.UTF_8);
                return MessageDigest.getInstance("SHA-256").digest(Base64.getEncoder().encode(text))[0];
            case "Formats":
                return orders(40, n).stream().mapToInt(o -> String.format(Locale.ROOT, "%5d %-8s %,.2f", o.id, o.customer, o.cents / 1e2).hashCode()).sum();
            case "Groups":
                return orders(600, n).stream().collect(Collectors.groupingBy(Order::customer, TreeMap::new, Collectors.summingLong(Order::cents))).hashCode();
            case "Queues":
                PriorityQueue<Order> queue = new PriorityQueue<>(Comparator.comparingLong(Order::cents).thenComparing(Order::id));
                Map<Order, Integer> places = new ConcurrentHashMap<>();
                queue.addAll(orders(300, n));
                while (!queue.isEmpty()) places.put(queue.poll(), places.size());
                return places.get(orders(1, n).get(0));
            case "Scanning":
                String lines = orders(60, n).stream().map(Order::toString).collect(Collectors.joining("\n"));
                Matcher matcher = Pattern.compile("customer=(\\w+), cents=(\\d+)").matcher(lines);
                return new Scanner(matcher.replaceAll("$2 $1")).useDelimiter("[^0-9]+").tokens().mapToLong(Long::parseLong).sum();
            case "Serial":
                ByteArrayOutputStream bytes = new ByteArrayOutputStream();
                try (ObjectOutputStream out = new ObjectOutputStream(bytes)) { out.writeObject(new ArrayList<>(orders(60, n))); }
                return new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject().hashCode();
            case "Buffers":
                ByteBuffer buffer = ByteBuffer.allocate(8000);
                VarHandle ints = MethodHandles.byteArrayViewVarHandle(int[].class, java.nio.ByteOrder.BIG_ENDIAN);
                for (int i = 0; i < 1000; i++) buffer.putDouble(Math.sqrt(i + n));
                return IntStream.range(0, 2000).mapToLong(i -> (int) ints.get(buffer.array(), 4 * i)).sum();
            case "Futures":
                ExecutorService pool = Executors.newFixedThreadPool(2);
                var parts = IntStream.range(0, 100).mapToObj(i -> CompletableFuture.supplyAsync(() -> i * n, pool).thenApply(Math::abs)).toList();
                pool.shutdown();
                return parts.stream().mapToLong(CompletableFuture::join).sum();
            default:
                throw new IllegalArgumentException(name);
        }
    }

    public static void main(String[] args) throws Throwable {
        long checksum = 0;
        for (int n = Integer.parseInt(args[1]); n > 0; n--) checksum = 31 * checksum + round(args[0], n);
        System.out.println(checksum);
    }
}
