/** Initializers that see fields too early, and others that only seem to. */
public class Initializers {
    static class Counted {
        static final Counted FIRST = new Counted();
        static int count = 0;
        Counted() { count++; }
    }

    static class Quiet {
        static final int CONSTANT = 1;
        static int assigned = 2, never, sum;
        static Object cache;
        static int total = Peer.seen + cached().hashCode();
        static { for (int i = 0; i < 3; i++) sum += i; }
        static Object cached() { if (cache == null) cache = "x"; return cache; }
    }

    static class Peer {
        static int seen = Quiet.CONSTANT + Quiet.assigned + Quiet.never++;
    }

    enum Operation { PLUS { }, MINUS { } }

    interface Greeter { Object NAME = new Object(); default void greet() { } }
    static class Base { }
    static class Derived extends Base implements Greeter { }
    static class Shape { static final Shape ORIGIN = new Point(); }
    static class Point extends Shape { }
    static class Failing { static int x = 1 / Integer.parseInt("0"); }

    public static void main(String[] args) throws Exception {
        Object[] all = {Counted.FIRST, Quiet.total, Operation.PLUS, new Derived(), Shape.ORIGIN};
        Thread thread = new Thread(() -> {
            try {
                Class.forName("Initializers$Failing");
            } catch (ClassNotFoundException | LinkageError expected) {
                System.out.println(Counted.count);
            }
        }, "loader");
        thread.start();
    }
}
