import java.util.*;

public class After {
    int x, y;
    volatile int flag;
    static int count;

    static int same(int a) { return a + 1; }

    static int provedShift(int a) { return 3 + (a << 3) + -a; }
    static int provedBySolver(int a, int b) { return a + b; }
    static int provedBranches(int a, int b) { return Math.min(b, a); }
    static boolean provedBoolean(boolean a, boolean b) { return !a | !b; }
    static double provedHalf(double a) { return -1 + a * 0.5; }
    static int provedCompare(double a, double b) { return b > a ? 1 : 0; }
    static int provedSwitch(int k) { return k == 2 ? 7 : k == 1 ? 5 : 0; }
    void provedWrites(int a) { x = a + 1; y = a; }
    int provedReads() { int t = x; return t << 1; }
    static int provedLoop(int[] a) { int s = 0; for (int e : a) s += e << 1; return s; }
    static int provedRotated(int n) { int s = 0, i = 0; if (n > 0) do s ^= i * i; while (++i < n); return s; }
    static int provedCounter(int n) { int s = 0; for (int i = 1; i - 1 < n; i++) s += (i - 1) * 4; return s; }
    static int provedBounded(int a) { return a * 5; }
    static void provedNested(int[][] a) { for (int i = 0; i < a.length; i++) { int[] row = a[i]; for (int j = 0; j < row.length; j++) row[j] *= 2; } }
    static int provedInlined(int a) { return a * a + 1; }
    static int provedRecursion(int n) { if (n > 0) return provedRecursion(n - 1) + n; return 0; }
    static int provedHandler(int a, int b) { return b == 0 ? 0 : a / b; }
    static void provedCalls(List<String> l, int n) { if (n <= 0) l.clear(); else l.add("a"); }
    static String provedText(String a, int n) { return new StringBuilder("<").append(a).append(n).append('>').toString(); }
    static int provedLocks(Object o, int a) { synchronized (o) { return 2 * a; } }
    static Runnable provedLambda(int a) { int b = a << 1; return () -> count = b; }
    static int provedInContext(int a) { return a > 0 ? differsHelper(a) : 0; }

    private static int differsHelper(int a) { return 1; }
    static int differsThroughCallee(int a) { return differsHelper(a); }
    static double differsZero(double a) { return 0.0 - a; }
    static boolean differsNan(double a, double b) { return !(a >= b); }
    static int differsRounding(int a) { return a >> 1; }
    static boolean differsOverflow(int a) { return true; }
    static int differsNeedle(int a) { return 0; }
    int differsNeedleInField() { return 0; }
    static int differsLate(int n) { int s = 0; for (int i = 0; i < n; i++) s += 1; return s; }
    static int differsAlias(int[] a, int[] b) { a[0] = 1; b[0] = 2; return 1; }
    void differsWriteBeforeThrow(int a) { y = 5 / a; x = 1; }
    static int differsException(int[] a, int b) { return 1 / b + a.length; }
    static void differsCalls(Runnable r) { r.run(); }
    static void differsOutput(int a) { System.out.println(a + 1); }
    static void differsStatic(int a) { count -= a; }
    int differsLock() { return x; }
    void differsVolatile() { flag = 2; }
    static int[] differsIdentity(int[] a) { return a.clone(); }
    static String differsText(String a) { return a + (1 + 2); }
    static String differsSharedBuilder(String a) { StringBuilder b = new StringBuilder(); b.append(a); return b.toString(); }

    static long unequalFarAway(long n) { long s = 0; for (long i = 0; i < n; i++) s += 1; return s; }
    static int unequalForever(int a) { while (a == 7) {} return 0; }
    int unequalAcrossCall(Runnable r) { r.run(); return x; }
    int unequalHoisted(int n, After o) { int s = 0, t = x; for (int i = 0; i < n; i++) { s += t; o.x = i; } return s; }
    static int unknownHash() { new Object(); return new Object().hashCode(); }
}
