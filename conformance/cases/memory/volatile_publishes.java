// A thread that sees a volatile write sees the plain writes before it, even of a field that it has read earlier.
//
// Tests: JLS §17.4.5
// Expected: exit 0
//   | 0
// Origin: the specification

import java.util.concurrent.atomic.AtomicInteger;

class Main extends Thread {
    static final int ROUNDS = 400, CELLS = 50;
    static final Cell[] cells = new Cell[ROUNDS * CELLS];
    static final AtomicInteger arrivals = new AtomicInteger();

    static class Cell {
        volatile boolean ready;
        int data, early, late = 1;
        void first() { data = 1; ready = true; }
        void second() { early = data; if (ready) late = data; }
        boolean isWrong() { return late == 0; }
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
