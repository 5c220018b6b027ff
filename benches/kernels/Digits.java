import java.math.BigInteger;

/** Long arithmetic, static fields and big integers. */
public class Digits {
    static long state = 88172645463325252L;

    static long next() {
        state ^= state << 13;
        state ^= state >>> 7;
        return state ^= state << 17;
    }

    public static void main(String[] args) {
        long sum = 0;
        BigInteger modulus = BigInteger.ONE.shiftLeft(255).subtract(BigInteger.valueOf(19));
        for (int round = Integer.parseInt(args[0]); round > 0; round--) {
            for (int i = 0; i < 10_000; i++) sum += next() % 1000;
            sum += BigInteger.valueOf(sum | 1).modPow(modulus.shiftRight(100), modulus).bitCount();
        }
        System.out.println(sum);
    }
}
