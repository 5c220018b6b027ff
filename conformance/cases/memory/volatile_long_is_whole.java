// A read of a volatile long or double never takes its halves from two writes.
//
// Tests: JLS §17.7
// Expected: exit 0
//   | 0
// Origin: the specification

import java.util.concurrent.atomic.AtomicInteger;

class Main extends Thread {
    static final int ROUNDS = 400, CELLS = 50;
    static final Cell[] cells = new Cell[ROUNDS * CELLS];
    static final AtomicInteger arrivals = new AtomicInteger();

    static class Cell {
        volatile long l;
        volatile double d;
        long seenLong;
        double seenDouble;
        void first() { l = -1; d = 0.1; }
        void second() { seenLong = l; seenDouble = d; }
        boolean isWrong() { return seenLong != 0 && seenLong != -1 || seenDouble != 0 && seenDouble != 0.1; }
    }

    /** Lets both threads begin a round at about the same time. */
    static void meet(int round) {
        arrivals.incrementAndGet();
        for (int spins = 1; arrivals.get() < 2 * (round + 1); spins++) if (spins % 300 == 0) Thread.yield();
    }

    public void run() {
        for (int i = 0; i < cells.length; i++) {
            if (i % CELLS == 0) meet(i / CELLS);
            cells[i].first();
        }
    }

    public static void main(String[] args) throws Exception {
        for (int i = 0; i < cells.length; i++) cells[i] = new Cell();
        Main other = new Main();
        other.start();
        for (int i = 0; i < cells.length; i++) {
            if (i % CELLS == 0) meet(i / CELLS);
            cells[i].second();
        }
        other.join();
        int wrong = 0;
        for (Cell cell : cells) if (cell.isWrong()) wrong = 1;
        System.out.println(wrong);
    }
}
