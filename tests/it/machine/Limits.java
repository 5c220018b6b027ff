import java.util.*;

/** Runs out of stack and of heap, twice each, and goes on. */
public class Limits {
    static int depth;

    static void recur() {
        depth++;
        recur();
    }

    public static void main(String[] args) {
        for (int round = 0; round < 2; round++) {
            try {
                depth = 0;
                recur();
            } catch (StackOverflowError e) {
                System.out.println(depth > 2_000 && depth < 10_000);
            }
            try {
                List<int[]> all = new LinkedList<>();
                while (true) all.add(new int[round == 0 ? 100_000 : 100]);
            } catch (OutOfMemoryError e) {
                System.out.println(e.getMessage());
            }
        }
    }
}
