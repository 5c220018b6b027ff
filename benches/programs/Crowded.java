/** Builds a million live objects, goes 5,000 frames deep, and there keeps changing and allocating objects. */
public class Crowded {
    static Crowded[] all;
    Crowded next;
    int count;

    static int work(int seed) {
        for (int i = 0; i < 1_000_000; i++) {
            seed = seed * 1103515245 + 12345;
            Crowded one = all[(seed >>> 8) % all.length];
            one.count++;
            one.next = new Crowded();
        }
        return seed;
    }

    static int descend(int depth) {
        return depth == 0 ? work(7) : descend(depth - 1) + 1;
    }

    public static void main(String[] args) {
        all = new Crowded[Integer.parseInt(args[0])];
        for (int i = 0; i < all.length; i++) all[i] = new Crowded();
        descend(5_000);
    }
}
