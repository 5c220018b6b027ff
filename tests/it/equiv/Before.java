import java.util.*;

/** A method's name starts with the verdict that it must get beside After.java. `unequal` allows `unknown` too. */
public class Before {
    int x, y;
    volatile int flag;
    static int count;

    static int same(int a) { return a + 1; }

    static int provedShift(int a) { return a * 8 + 3 - a; }
    static int provedBySolver(int a, int b) { return (a & b) + (a | b); }
    static int provedBranches(int a, int b) { if (a < b) return a; return b; }
    static boolean provedBoolean(boolean a, boolean b) { return !(a && b); }
    static double provedHalf(double a) { return a / 2 - 1; }
    static int provedCompare(double a, double b) { return a < b ? 1 : 0; }
    static int provedSwitch(int k) { switch (k) { case 1: return 5; case 2: return 7; default: return 0; } }
    void provedWrites(int a) { x = 0; y = a; x = a + 1; }
    int provedReads() { return x + x; }
    static int provedLoop(int[] a) { int s = 0; for (int i = 0; i < a.length; i++) s += a[i] * 2; return s; }
    static int provedRotated(int n) { int s = 0; for (int i = 0; i < n; i++) s ^= i * i; return s; }
    static int provedCounter(int n) { int s = 0; for (int i = 0; i < n; i++) s += i * 4; return s; }
    static int provedBounded(int a) { int s = 0; for (int i = 0; i < 5; i++) s += a; return s; }
    static void provedNested(int[][] a) { for (int[] row : a) for (int j = 0; j < row.length; j++) row[j] = row[j] + row[j]; }
    static int provedInlined(int a) { return square(a) + 1; }
    private static int square(int a) { return a * a; }
    static int provedRecursion(int n) { return n <= 0 ? 0 : n + provedRecursion(n - 1); }
    static int provedHandler(int a, int b) { try { return a / b; } catch (ArithmeticException e) { return 0; } }
    static void provedCalls(List<String> l, int n) { if (n > 0) l.add("a"); else l.clear(); }
    static String provedText(String a, int n) { return "<" + a + n + ">"; }
    static int provedLocks(Object o, int a) { synchronized (o) { return a + a; } }
    static Runnable provedLambda(int a) { int b = a + a; return () -> count = b; }
    static int provedInContext(int a) { return a > 0 ? differsHelper(a) : 0; }

    private static int differsHelper(int a) { return a > 0 ? 1 : 2; }
    static int differsThroughCallee(int a) { return differsHelper(a); }
    static double differsZero(double a) { return -a; }
    static boolean differsNan(double a, double b) { return a < b; }
    static int differsRounding(int a) { return a / 2; }
    static boolean differsOverflow(int a) { return a + 1 > a; }
    static int differsNeedle(int a) { return a * 1234567 == 987654321 ? 1 : 0; }
    int differsNeedleInField() { return x * 77777 + y == 123456789 && y == 17 ? 1 : 0; }
    static int differsLate(int n) { int s = 0; for (int i = 0; i < n; i++) s += i == 1000 ? 2 : 1; return s; }
    static int differsAlias(int[] a, int[] b) { a[0] = 1; b[0] = 2; return a[0]; }
    void differsWriteBeforeThrow(int a) { x = 1; y = 5 / a; }
    static int differsException(int[] a, int b) { return a.length + 1 / b; }
    static void differsCalls(Runnable r) { r.run(); r.run(); }
    static void differsOutput(int a) { System.out.println(a); }
    static void differsStatic(int a) { count += a; }
    synchronized int differsLock() { return x; }
    void differsVolatile() { flag = 1; flag = 2; }
    static int[] differsIdentity(int[] a) { return a; }
    static String differsText(String a) { return a + 1 + 2; }
    static String differsSharedBuilder(String a) { StringBuilder b = new StringBuilder(); b.append(a); b.append(a); return b.toString(); }

    static long unequalFarAway(long n) { long s = 0; for (long i = 0; i < n; i++) s += i * i == 1L << 60 ? 2 : 1; return s; }
    static int unequalForever(int a) { return 0; }
    int unequalAcrossCall(Runnable r) { int old = x; r.run(); return old; }
    int unequalHoisted(int n, Before o) { int s = 0; for (int i = 0; i < n; i++) { s += x; o.x = i; } return s; }
    static int unknownHash() { return new Object().hashCode(); }
}
