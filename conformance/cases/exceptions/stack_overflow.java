// Endless recursion ends in an error that can be caught. The hash code of a list that holds itself recurs within the
// library, which keeps the trace short.
//
// Tests: JVMS §2.5.2, JVMS §6.3
// Expected: exit 0
//   | caught
// Origin: the specification
// Remark: resource-limits

import java.util.ArrayList;

class Main {
    public static void main(String[] args) {
        ArrayList<Object> list = new ArrayList<>();
        try {
            list.add(list);
            list.hashCode();
        } catch (StackOverflowError e) {
            System.out.println("caught");
        }
    }
}
