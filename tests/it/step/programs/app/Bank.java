package app;

import app.util.Fees;
import java.util.ArrayList;
import java.util.List;

/** A program in two packages. The tests know its line numbers. */
public class Bank {
    static class Refused extends Exception {}

    public static void main(String[] args) {
        List<Integer> sums = new ArrayList<>();
        sums.add(Fees.of(100));
        try {
            throw new Refused();
        } catch (Refused e) {
            System.out.println(sums);
        }
    }
}
