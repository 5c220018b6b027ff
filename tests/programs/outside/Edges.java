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
            case "close" -> {
                System.out.println("done");
                System.out.close();
                System.exit(System.in.read());
            }
            case "fifo" -> {
                new Thread(() -> Transcript.act("write", () -> {
                    try (var out = new java.io.FileOutputStream(args[1])) {
                        out.write(Transcript.sample(200_000));
                    }
                })).start();
                try (var in = java.nio.channels.FileChannel.open(java.nio.file.Path.of(args[1]))) {
                    var bytes = java.nio.ByteBuffer.allocate(200_001);
                    while (in.read(bytes) >= 0);
                    System.exit(bytes.flip().equals(java.nio.ByteBuffer.wrap(Transcript.sample(200_000))) ? 42 : 1);
                }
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
