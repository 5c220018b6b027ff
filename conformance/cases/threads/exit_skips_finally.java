// System.exit ends the VM with its status. No method completes, so no finally block runs.
//
// Tests: JVMS §5.7, JLS §12.8
// Expected: exit 3
// Origin: the specification

class Main {
    public static void main(String[] args) {
        try {
            System.exit(3);
        } finally {
            System.out.println("finally");
        }
    }
}
