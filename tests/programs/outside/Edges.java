/** Meets the edges of the process, one for each first argument. */
public class Edges {
    public static void main(String[] args) throws Exception {
        switch (args[0]) {
            case "socket" -> new java.net.ServerSocket().getReuseAddress();
            case "process" -> new ProcessBuilder("true").start();
            case "library" -> System.load(args[1]);
            case "zone" -> System.out.println(java.util.TimeZone.getDefault().getID());
            case "flood" -> {
                while (!System.out.checkError()) System.out.println("line");
                System.exit(3);
            }
            case "listen" -> {
                new Thread(() -> {
                    java.util.concurrent.locks.LockSupport.parkNanos(50_000_000);
                    System.out.println("meanwhile");
                }).start();
                System.out.println(System.in.read());
            }
        }
    }
}
