// A finally block cannot change a result that is already computed, but its own return replaces even an exception.
//
// Tests: JLS §14.20.2, JVMS §2.10
// Expected: exit 0
//   | 1
//   | 2
// Origin: the specification

class Main {
    static int keeps() {
        int x = 1;
        try {
            return x;
        } finally {
            x = 5;
        }
    }

    static int replaces() {
        try {
            throw new IllegalStateException();
        } finally {
            return 2;
        }
    }

    public static void main(String[] args) {
        System.out.println(keeps());
        System.out.println(replaces());
    }
}
