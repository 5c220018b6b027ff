// ecj closes a resource from nested handlers that keep the first exception in a local.
//
// Tests: JLS §14.20.3, JVMS §2.10
// Expected: exit 0
//   | closed
//   | body
//   | 1
// Origin: the specification
// Compiler: ecj 8

class Main implements AutoCloseable {
    public void close() {
        System.out.println("closed");
        throw new IllegalStateException("close");
    }

    public static void main(String[] args) {
        try (Main resource = new Main()) {
            throw new IllegalArgumentException("body");
        } catch (RuntimeException e) {
            System.out.println(e.getMessage());
            System.out.println(e.getSuppressed().length);
        }
    }
}
