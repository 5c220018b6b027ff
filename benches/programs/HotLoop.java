/** A tight loop of 50 million rounds times the argument. The benchmark knows its line numbers. */
public class HotLoop {
    static int round;
    static int rare;

    public static void main(String[] args) {
        int[] cells = new int[1024];
        long sum = 0;
        for (int i = 50_000_000 * Integer.parseInt(args[0]); i > 0; i--) {
            cells[i & 1023] += i;
            sum += cells[i * 7 & 1023];
            round = i;
            if (i == 1) rare++;
        }
        System.out.println(sum);
    }
}
