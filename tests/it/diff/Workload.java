/** Gives each opcode that {@link Fault} knows an operand that shows its fault, after others that do not. */
public class Workload {
    static int one = 1, zero, max = Integer.MAX_VALUE;
    static float nan = Float.NaN;
    static double half = 0.5;

    static int difference(int a, int b) {
        return a - b;
    }

    int quotient(int a, int b) {
        return a / b;
    }

    static void show(long value) {
        System.out.println(value);
    }

    public static void main(String[] args) {
        // Neither of these may turn a later fault into a doubt.
        show(System.nanoTime() == 0 ? 1 : 0);
        try {
            show(args[0].length());
        } catch (RuntimeException e) {
            show(e.getMessage() == e.toString() ? 1 : 0);
        }
        for (int n : new int[] {1, 40_000, -7, max}) {
            long wide = n * 100_000L;
            show(n + one);
            show(n % 3);
            show(one << n);
            show(wide >>> 3);
            show((byte) n);
            show((char) n);
            show((int) wide);
            show((long) (n + half));
            show(difference(n, one));
            show(new Workload().quotient(n, 2));
            byte[] bytes = {(byte) n};
            short[] shorts = {(short) n};
            show(bytes[0]);
            show(shorts[0]);
        }
        System.out.println(-(half - half));
        System.out.println(7 * half % 2);
        show(nan < 1 ? 1 : 0);
        show((int) nan);
        show(new long[zero].length);
        for (int which = 0; which < 5; which++) {
            try {
                switch (which) {
                    case 0 -> show((new char[-one]).length);
                    case 1 -> show(one / zero);
                    case 2 -> show(1L % zero);
                    case 3 -> show(new int[] {5}[-one]);
                    default -> throw new UnsupportedOperationException();
                }
            } catch (NegativeArraySizeException | ArithmeticException | IndexOutOfBoundsException | UnsupportedOperationException e) {
                System.out.println(e.getClass().getName());
            }
        }
    }
}
