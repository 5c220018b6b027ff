// Shutdown hooks run when the last thread that is not a daemon has ended.
//
// Tests: JVMS §5.7, JLS §12.8
// Expected: exit 0
//   | main
//   | hook
// Origin: the specification

class Main extends Thread {
    public void run() { System.out.println("hook"); }

    public static void main(String[] args) {
        Runtime.getRuntime().addShutdownHook(new Main());
        System.out.println("main");
    }
}
