/** A class of the size that a fuzzer makes by the million. */
public class Tiny {
    static int result;

    public static void main(String[] args) {
        int sum = 0;
        for (int i = 0; i < 3; i++) sum += i;
        result = sum;
    }
}
