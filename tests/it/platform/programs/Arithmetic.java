import java.math.*;
import java.util.*;
import java.util.function.DoubleUnaryOperator;

/** Every bit of StrictMath's results, as a hash over random and special arguments. */
public class Arithmetic extends Base {
    static final double[] SPECIAL = {0, -0.0, 1, -1, 2, 0.5, 10, 1000, 22, 710.4, 710.5, Math.PI, Math.PI / 2, -Math.PI / 2,
        Math.PI / 4, 1e22, 2362294.511931792, 7.942308151468425e20, 0x1.6ac5b262ca1ffp849, Double.MIN_VALUE, Double.MAX_VALUE, 1 / 0.0, -1 / 0.0, Double.NaN};

    static double argument(Random random, int i) {
        return i < SPECIAL.length ? SPECIAL[i] : switch (i % 6) {
            case 0 -> Double.longBitsToDouble(random.nextLong());
            case 1 -> random.nextDouble() * 2 - 1;
            case 2 -> random.nextDouble() * 60 - 30;
            case 3 -> Math.scalb(random.nextDouble() - 0.5, random.nextInt(100) - 60);
            case 4 -> random.nextInt(80) * Math.PI / 2 + Math.scalb(random.nextDouble() - 0.5, -random.nextInt(55));
            default -> Math.scalb(1 + Math.scalb(random.nextDouble() - 0.5, -15 - random.nextInt(9)), random.nextInt(9) - 4) - i % 4 / 2;
        };
    }

    public static void main(String[] args) {
        int count = args.length > 0 ? Integer.parseInt(args[0]) : 3000;
        Random second = new Random(2);
        DoubleUnaryOperator[] functions = {StrictMath::sin, StrictMath::cos, StrictMath::tan, StrictMath::asin,
            StrictMath::acos, StrictMath::atan, StrictMath::log, StrictMath::log10, StrictMath::log1p, StrictMath::expm1,
            StrictMath::sinh, StrictMath::cosh, StrictMath::tanh, StrictMath::sqrt, Math::sqrt, x -> Math.fma(x, x, -1),
            x -> StrictMath.atan2(x, argument(second, second.nextInt(99))),
            x -> StrictMath.IEEEremainder(x, argument(second, second.nextInt(99)))};
        for (DoubleUnaryOperator function : functions) {
            Random random = new Random(1);
            long hash = 0;
            for (int i = 0; i < count; i++) hash = 31 * hash + Double.doubleToLongBits(function.applyAsDouble(argument(random, i)));
            System.out.println(Long.toHexString(hash));
        }
        double[] powers = {0, -0.0, 1, -1, 2, -2, 3, 1 / 0.0, -1 / 0.0, Double.NaN};
        for (double x : powers) show(() -> Arrays.toString(Arrays.stream(powers).map(y -> Math.pow(x, y)).toArray()));
        show(() -> List.of(Math.exp(1), Math.pow(2.5, 3.7), Math.log(10), Math.log10(1000), Math.sin(Math.PI), Math.cos(1), Math.tan(1)),
            () -> List.of(Math.log(0), Math.log(-1), Math.exp(1000), Math.sin(-0.0), Math.cos(1 / 0.0), Math.fma(2f, 3f, 4f)),
            () -> new BigDecimal(2).sqrt(new MathContext(40)), () -> BigInteger.TWO.pow(127).nextProbablePrime(),
            () -> Math.class.getMethod("sqrt", double.class));
    }
}
