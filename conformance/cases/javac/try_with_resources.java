// A resource is closed when its block throws, and an exception from closing is kept as a suppressed one.
//
// Tests: JLS §14.20.3, JVMS §2.10
// Expected: exit 0
//   | closed
//   | body
//   | close
// Origin: the specification
// Compiler: javac 11

class Main implements AutoCloseable {
    public void close() {
        System.out.println("closed");
        throw new IllegalStateException("close");
    }

    public static void main(String[] args) {
        try (Main resource = new Main()) {
            throw new IllegalArgumentException("body");
        } catch (IllegalArgumentException | IllegalStateException e) {
            System.out.println(e.getMessage());
            System.out.println(e.getSuppressed()[0].getMessage());
        }
    }
}
