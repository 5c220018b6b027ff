// A thread that spins on a volatile flag sees it set. The loop is first made hot, for a compiler that lifts the read out of it.
//
// Tests: JLS §17.4.4, JLS §17.4.9
// Expected: exit 0
//   | 0
// Origin: the specification

class Main extends Thread {
    static volatile boolean stop;
    static int missed;

    static long spin(long most) {
        long turns = 0;
        while (!stop && turns < most) turns++;
        return turns;
    }

    public void run() {
        if (spin(Long.MAX_VALUE) == Long.MAX_VALUE) missed = 1;
    }

    public static void main(String[] args) throws Exception {
        for (int round = 0; round < 5; round++) {
            for (int call = 0; call < 4000; call++) {
                stop = call % 8 == 0;
                spin(10);
            }
            Thread.sleep(100);
        }
        for (int round = 0; round < 3; round++) {
            stop = false;
            Main spinner = new Main();
            spinner.start();
            Thread.sleep(15);
            stop = true;
            spinner.join();
        }
        System.out.println(missed);
    }
}
