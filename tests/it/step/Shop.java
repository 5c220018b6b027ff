import java.util.ArrayList;
import java.util.List;

/** Something of everything that the stepper shows. The tests know its line numbers. */
public class Shop {
    static class Item {
        static int made = 10;
        int price;
        Item next;

        Item(int price) {
            this.price = price;
            made++;
        }
    }

    static int share(int total, int people) {
        return total / people;
    }

    static long fib(int n) {
        return n < 2 ? n : fib(n - 1) + fib(n - 2);
    }

    public static void main(String[] args) throws Exception {
        int base = 6;
        Item item = new Item(base * 7);
        int[] prices = {item.price, 0, 0};
        System.arraycopy(prices, 0, prices, 2, 1);
        long sum = fib(4);
        List<Item> items = new ArrayList<>(List.of(item, item.next = new Item(1)));
        items.forEach(each -> each.price++);
        try {
            System.out.println(share(prices[0], prices[1]));
        } catch (ArithmeticException e) {
            System.out.println("nobody");
        }
        Thread clerk = new Thread(() -> {
            synchronized (item) {
                item.price = 0;
            }
        }, "clerk");
        clerk.start();
        System.out.println(item.price);
        clerk.join();
        System.gc();
        System.out.println(System.in.read());
        if (args.length > 0) {
            while (true) {
                sum++;
            }
        }
    }
}
