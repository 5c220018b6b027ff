// A call of a VarHandle fails if its descriptor cannot be fitted to the access mode.
//
// Tests: JVMS §6.5.invokevirtual
// Expected: uncaught java.lang.invoke.WrongMethodTypeException
// Origin: the specification
// Compiler: javac 11

import java.lang.invoke.MethodHandles;

class Main {
    static int x;

    public static void main(String[] args) throws Throwable {
        MethodHandles.lookup().findStaticVarHandle(Main.class, "x", int.class).set(1L);
    }
}
