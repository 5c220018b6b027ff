import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.function.IntSupplier;

/** Makes the engine use each of its operations, on ordinary values and on those at the edges. */
public class Operations {
    static final long[] INTEGERS = {0, 1, -1, 7, 33, 65, 0x8081, Integer.MIN_VALUE, Long.MIN_VALUE, Long.MAX_VALUE};
    static final double[] REALS = {0.0, -0.0, 2.5, -7.25, 1e-320, 3e9, -1e19, 1e300, 1 / 0.0, 0 / 0.0};
    static int count;
    static long sum;

    byte b; char c; short s; int i; float f; long l; double d; Object o;

    static class Late {
        static int made;
        static { for (int n = 0; n < 100; n++) made += late(); }
    }

    int overridden() { return 1; }

    static class Heir extends Operations {
        static Operations make() { return new Heir(); }
        int overridden() { return 2; }
    }

    static int late() { return Late.made + 1; }

    static int arithmetic(int a, int b) {
        int r = 0;
        r += a + b; r -= a + 7; r += a - b; r -= a - 7; r += a * b; r -= a * 7;
        r += a & b; r -= a & 7; r += a | b; r -= a | 7; r += a ^ b; r -= a ^ 7;
        r += a << b; r -= a << 7; r += a >> b; r -= a >> 7; r += a >>> b; r -= a >>> 7;
        r += a / b; r -= a / 7; r += a % b; r -= a % 7;
        return r - -a;
    }

    static long arithmetic(long a, long b) {
        long r = 0;
        r += a + b; r -= a + 7L; r += a - b; r -= a - 7L; r += a * b; r -= a * 7L;
        r += a & b; r -= a & 7L; r += a | b; r -= a | 7L; r += a ^ b; r -= a ^ 7L;
        r += a << b; r -= a << 7L; r += a >> b; r -= a >> 7L; r += a >>> b; r -= a >>> 7L;
        r += a / b; r -= a / 7L; r += a % b; r -= a % 7L;
        return r - -a;
    }

    static float arithmetic(float a, float b) {
        float r = 0;
        r += a + b; r -= a + 2.5f; r += a - b; r -= a - 2.5f; r += a * b; r -= a * 2.5f;
        r += a / b; r -= a / 2.5f; r += a % b; r -= a % 2.5f;
        return r - -a;
    }

    static double arithmetic(double a, double b) {
        double r = 0;
        r += a + b; r -= a + 2.5; r += a - b; r -= a - 2.5; r += a * b; r -= a * 2.5;
        r += a / b; r -= a / 2.5; r += a % b; r -= a % 2.5;
        return r - -a;
    }

    static int tests(int a, int b) {
        int r = 0;
        if (a < b) r++; if (a < 7) r *= 3; if (a <= b) r++; if (a <= 7) r *= 3;
        if (a > b) r++; if (a > 7) r *= 3; if (a >= b) r++; if (a >= 7) r *= 3;
        if (a == b) r++; if (a == 7) r *= 3; if (a != b) r++; if (a != 7) r *= 3;
        return r;
    }

    static int tests(long a, long b) {
        int r = 0;
        if (a < b) r++; if (a < 7L) r *= 3; if (a <= b) r++; if (a <= 7L) r *= 3;
        if (a > b) r++; if (a > 7L) r *= 3; if (a >= b) r++; if (a >= 7L) r *= 3;
        if (a == b) r++; if (a == 7L) r *= 3; if (a != b) r++; if (a != 7L) r *= 3;
        return r;
    }

    static int tests(float a, float b) {
        int r = 0;
        if (a < b) r++; if (a < 2.5f) r *= 3; if (a <= b) r++; if (a <= 2.5f) r *= 3;
        if (a > b) r++; if (a > 2.5f) r *= 3; if (a >= b) r++; if (a >= 2.5f) r *= 3;
        if (a == b) r++; if (a == 2.5f) r *= 3; if (a != b) r++; if (a != 2.5f) r *= 3;
        return r;
    }

    static int tests(double a, double b) {
        int r = 0;
        if (a < b) r++; if (a < 2.5) r *= 3; if (a <= b) r++; if (a <= 2.5) r *= 3;
        if (a > b) r++; if (a > 2.5) r *= 3; if (a >= b) r++; if (a >= 2.5) r *= 3;
        if (a == b) r++; if (a == 2.5) r *= 3; if (a != b) r++; if (a != 2.5) r *= 3;
        return r;
    }

    static double conversions(int i, long l, float f, double d) {
        sum += (byte) i + (char) i + (short) i + (int) l + (int) f + (int) d + (long) i + (long) f + (long) d;
        return (float) i + (float) l + (float) d + (double) i + (double) l + (double) f;
    }

    double fields(int i, long l, float f, double d) {
        b = 1; s = 2; this.i = 3; this.l = 4;
        b += i; c += i; s += i; this.i += i; this.l += l; this.f = f; this.d = d; o = this;
        return b + c + s + this.i + this.l + this.f + this.d + (o == null ? 0 : 1);
    }

    static double arrays(int i, long l, float f, double d) {
        byte[] b = {1, (byte) i}; boolean[] z = {true, i > 0}; char[] c = {2, (char) i}; short[] s = {3, (short) i};
        int[] is = {4, i}; long[] ls = {5, l}; float[] fs = {6, f}; double[] ds = {7, d};
        Object[] o = i == 7 ? new Integer[2] : new String[2];
        o[1] = "a";
        return b[i & 1] + (z[1] ? c[1] : s[1]) + is[i & 3] + ls[1] + fs[1] + ds[1] + ((String) o[1]).length();
    }

    static synchronized int choices(int i, Object o) {
        synchronized (o) { count += o instanceof Operations ? System.identityHashCode(o) & 1 : 0; }
        switch (i) { case 0: return 5; case 1: return 6; case 2: return 7; default: }
        switch (i) { case -1: return 8; case 33: return 9; case 0x8081: return 10; default: return 0; }
    }

    static long bits(double d) {
        return Double.doubleToRawLongBits(d) >> 52;
    }

    public static void main(String[] args) throws Throwable {
        var handle = MethodHandles.lookup().findStatic(Operations.class, "late", MethodType.methodType(int.class));
        Operations object = new Operations();
        for (int x = 0; x < 10; x++) {
            for (int y = 0; y < 10; y++) {
                long a = INTEGERS[x], b = INTEGERS[y];
                double p = REALS[x], q = REALS[y];
                IntSupplier supplier = x % 2 == 0 ? () -> (int) a : object::hashCode;
                sum += tests((int) a, (int) b) + tests(a, b) + tests((float) p, (float) q) + tests(p, q);
                sum += arithmetic((float) p, (float) q) + arithmetic(p, q) + conversions((int) a, b, (float) p, q);
                sum += object.fields((int) a, b, (float) p, q) + choices((int) a, y % 2 == 0 ? object : supplier);
                sum += (Double.doubleToRawLongBits(p) & 1) + bits(q);
                if (x == 5) object = Heir.make();
                sum += object.overridden() + supplier.getAsInt() + (int) handle.invokeExact();
                try {
                    sum += arithmetic((int) a, (int) b) + arithmetic(a, b) + arrays((int) a, b, (float) p, q);
                } catch (ArithmeticException | IndexOutOfBoundsException | ArrayStoreException e) {
                    count++;
                }
            }
        }
    }
}
