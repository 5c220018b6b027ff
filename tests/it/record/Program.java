/** Programs to record, chosen by the first argument. */
public class Program {
    static int shared;
    Program next;

    public static void main(String[] args) throws Exception {
        switch (args[0]) {
            case "race" -> race();
            case "null" -> nullMessage(new Program());
            case "exit" -> System.exit(count(20_000) / 1000);
            case "halt" -> Runtime.getRuntime().halt(count(20_000) / 1000);
            case "throw" -> throw new IllegalStateException("after " + count(20_000));
            case "garbage" -> garbage();
            case "overflow" -> overflow();
            case "sleep" -> Thread.sleep(Long.MAX_VALUE);
            default -> count(-1);
        }
    }

    static int count(int end) {
        int i = 0;
        while (i != end) {
            i++;
        }
        return i;
    }

    static void race() throws InterruptedException {
        Thread[] threads = {new Thread(Program::add), new Thread(Program::add), new Thread(Program::add)};
        for (Thread thread : threads) {
            thread.start();
        }
        for (Thread thread : threads) {
            thread.join();
        }
        System.out.print(shared);
    }

    static void add() {
        for (int i = 0; i < 5000; i++) {
            shared++;
        }
    }

    static void nullMessage(Program first) {
        try {
            first.next.take(1, 2L, "three");
        } catch (NullPointerException e) {
            System.out.print(e.getMessage());
        }
    }

    void take(int one, long two, String three) {}

    static void garbage() {
        for (int i = 0; i < 3000; i++) {
            shared += new byte[100_000].length;
        }
    }

    static void overflow() {
        try {
            overflow();
        } catch (StackOverflowError e) {
            shared++;
        }
    }
}
