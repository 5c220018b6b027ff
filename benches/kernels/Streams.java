import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Lambdas, streams, regular expressions and a concurrent map. */
public class Streams {
    public static void main(String[] args) {
        ConcurrentHashMap<Integer, Long> totals = new ConcurrentHashMap<>();
        Pattern twice = Pattern.compile("(\\d)\\1");
        for (int round = Integer.parseInt(args[0]); round > 0; round--) {
            IntStream.range(0, 300).mapToObj(i -> "n" + i * 37).filter(text -> !twice.matcher(text).find())
                .collect(Collectors.groupingBy(String::length, Collectors.counting()))
                .forEach((length, count) -> totals.merge(length, count, Long::sum));
        }
        System.out.println(totals);
    }
}
