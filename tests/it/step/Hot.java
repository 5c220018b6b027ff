/** A loop that the engine compiles. The tests know its line numbers. */
public class Hot {
    static int total;
    long sum;
    Hot next;

    public static void main(String[] args) {
        Hot first = new Hot(), second = first.next = new Hot();
        int[] cells = new int[1000];
        String word = "even";
        for (int i = 0; i < 20_000; i++) {
            total = i;
            second.sum += i;
            (i % 7000 == 0 ? first : second).sum++;
            cells[i % 999] = i;
            if (i == 15_000) {
                System.arraycopy(cells, 0, cells, 999, 1);
                word = "odd";
            }
        }
    }
}
