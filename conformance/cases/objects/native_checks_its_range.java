// A native method refuses a range that lies outside its array.
//
// Tests: JVMS §2.12
// Expected: uncaught java.lang.IndexOutOfBoundsException
// Origin: the specification

import java.io.FileDescriptor;
import java.io.FileOutputStream;

class Main {
    public static void main(String[] args) throws Exception {
        new FileOutputStream(FileDescriptor.out).write(new byte[2], 1, 2);
    }
}
