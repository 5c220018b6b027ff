// A native method refuses a range that lies outside its array. A subclass of the exception would do as well.
//
// Tests: JVMS §2.12
// Expected: exit 0
//   | refused
// Origin: the specification

import java.io.FileDescriptor;
import java.io.FileOutputStream;

class Main {
    public static void main(String[] args) throws Exception {
        try {
            new FileOutputStream(FileDescriptor.out).write(new byte[2], 1, 2);
        } catch (IndexOutOfBoundsException e) {
            System.out.println("refused");
        }
    }
}
