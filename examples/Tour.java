import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;

/** Ordinary Java on the model: records, lambdas, streams, a second thread, and an exception that a rule raises. */
public class Tour {
    record Instruction(String name, int opcode) {}

    static int divide(int dividend, int divisor) {
        return dividend / divisor;
    }

    public static void main(String[] args) {
        System.out.println("Hello from " + System.getProperty("java.vm.name") + " on JDK " + Runtime.version().feature());

        var instructions = List.of(new Instruction("iadd", 0x60), new Instruction("idiv", 0x6c));
        var listing = CompletableFuture.supplyAsync(
                () -> instructions.stream().map(Instruction::toString).collect(Collectors.joining(", ")));
        System.out.println(listing.join());

        System.out.println("MIN_VALUE / -1 = " + divide(Integer.MIN_VALUE, -1));
        try {
            divide(1, 0);
        } catch (ArithmeticException e) {
            System.out.println(e + " at " + e.getStackTrace()[0]);
        }
    }
}
