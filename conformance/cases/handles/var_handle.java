// The access methods of VarHandle are signature polymorphic too.
//
// Tests: JVMS §6.5.invokevirtual, JVMS §2.9.3
// Expected: exit 0
//   | true
//   | false
//   | 7
// Origin: the specification
// Compiler: javac 11

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

class Main {
    static int x;

    public static void main(String[] args) throws Throwable {
        VarHandle handle = MethodHandles.lookup().findStaticVarHandle(Main.class, "x", int.class);
        System.out.println(handle.compareAndSet(0, 7));
        System.out.println(handle.compareAndSet(0, 8));
        System.out.println((int) handle.getVolatile());
    }
}
