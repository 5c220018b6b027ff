// A method reference hands a method handle to the bootstrap method, which adapts it to the interface.
//
// Tests: JVMS §6.5.invokedynamic, JVMS §5.4.3.5
// Expected: exit 0
//   | 42
//   | 4
// Origin: the specification

import java.util.function.IntToLongFunction;
import java.util.function.Supplier;

class Main {
    int size = 4;

    static long twice(long x) { return 2 * x; }

    public static void main(String[] args) {
        IntToLongFunction twice = Main::twice;
        Supplier<Main> maker = Main::new;
        System.out.println(twice.applyAsLong(21));
        System.out.println(maker.get().size);
    }
}
