package app.util;

public class Fees {
    public static int of(int sum) {
        return sum / 10;
    }
}
