/** Prints the time, and the tenths of a millisecond that 9 million instructions take. */
public class Clocked {
    public static void main(String[] args) {
        System.out.println(System.currentTimeMillis() / 1000);
        long start = System.nanoTime();
        for (int i = 0, sum = 0; i < 1_000_000; i++) sum += i;
        System.out.println((System.nanoTime() - start) / 100_000);
    }
}
