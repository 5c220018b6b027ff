import java.util.ArrayList;
import java.util.List;
import java.util.function.IntUnaryOperator;

/** The program that the debuggers look at. The tests know some of its line numbers. */
public class Bank {
    interface Named {
        static String bank() {
            return "Bank é";
        }
    }

    static class Account implements Named {
        static int opened = 100;
        long balance;
        Account next;

        Account(long balance) {
            this.balance = balance;
            opened++;
        }

        synchronized long deposit(int amount) {
            balance += amount;
            System.out.println("deposit " + amount);
            return balance;
        }

        @Override
        public synchronized String toString() {
            return "Account " + balance;
        }
    }

    static final Object LOCK = new Object();
    static volatile boolean done;
    static String motto = "thrift";

    static int share(int total, int people) {
        return total / people;
    }

    static int factorial(int n) {
        return n < 2 ? 1
            : n * factorial(n - 1);
    }

    static void pause(Account account, List<String> names, int[] days, double rate, char grade, boolean open) {
        System.out.println(motto + " " + account.balance + " " + days[1] + " " + rate + " " + grade + " " + open);
    }

    static void work() {
        synchronized (LOCK) {
            done = true;
            LOCK.notifyAll();
        }
    }

    static void threads() throws InterruptedException {
        Thread clerk = new Thread(Bank::work, "clerk");
        synchronized (LOCK) {
            clerk.start();
            while (clerk.getState() != Thread.State.BLOCKED) {
                Thread.sleep(1);
            }
            meet();
            while (!done) {
                LOCK.wait();
            }
        }
        clerk.join();
    }

    static void meet() {
    }

    public static void main(String[] args) throws Exception {
        Account account = new Account(40);
        account.next = new Account(1);
        long sum = account.deposit(2) + factorial(3);
        List<String> names = new ArrayList<>(List.of("a", "b"));
        names.forEach(name -> account.balance++);
        IntUnaryOperator twice = n -> 2 * n;
        for (int i = 0; i < 2; i++) {
            sum += twice.applyAsInt(i);
        }
        try {
            share(1, 0);
        } catch (ArithmeticException e) {
            pause(account, names, new int[] {1, 2, 3}, 1.5, 'A', true);
        }
        threads();
        throw new IllegalStateException("closed at " + sum);
    }
}
