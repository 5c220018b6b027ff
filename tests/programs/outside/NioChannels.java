import static java.nio.channels.FileChannel.MapMode.*;
import static java.nio.file.StandardOpenOption.*;

import java.nio.*;
import java.nio.channels.*;
import java.nio.file.*;

/** File channels, mappings, locks and pipes, in the folder that is the first argument. */
public class NioChannels extends Transcript {
    static ByteBuffer text(String text) {
        return ByteBuffer.wrap(text.getBytes());
    }

    public static void main(String[] args) throws Exception {
        Path a = Path.of(args[0], "a"), b = Path.of(args[0], "b"), old = Path.of(args[0], "old.txt");
        FileChannel file = FileChannel.open(a, CREATE, READ, WRITE);
        show("gather", () -> file.write(new ByteBuffer[] {text("one "), text(""), text("two three")}));
        show("write at", () -> new long[] {file.write(text("TWO"), 4), file.position(), file.size()});
        ByteBuffer[] parts = {ByteBuffer.allocate(5), ByteBuffer.allocateDirect(50)};
        show("scatter", () -> new long[] {file.position(0).read(parts), parts[1].get(0), file.read(parts)});
        show("read at", () -> new int[] {file.read(ByteBuffer.allocate(9), 10), file.read(ByteBuffer.allocate(9), 99)});
        show("truncate", () -> file.truncate(7).position());
        act("force", () -> file.force(true));

        MappedByteBuffer shared = file.map(READ_WRITE, 3, 9000), own = file.map(PRIVATE, 0, 9000);
        shared.putInt(5000, 0x41424344);
        shared.force();
        own.put(1, (byte) '#');
        file.write(text("w"), 4);
        show("mapped", () -> new long[] {file.size(), shared.get(1), own.get(1), own.getInt(5003), shared.load().get(0)});
        show("file", () -> new String(Files.readAllBytes(a)).replace("\0", ""));
        show("map after close", () -> {
            try (var channel = FileChannel.open(old)) {
                return channel.map(READ_ONLY, 1, 2);
            }
        });
        try (FileChannel cut = FileChannel.open(old.resolveSibling("cut"), CREATE, READ, WRITE)) {
            MappedByteBuffer part = cut.map(READ_WRITE, 0, 9000);
            cut.truncate(100);
            try {
                part.put(8500, (byte) 1);
                // HotSpot throws a little later.
                for (int i = 0; i < 1000; i++) Thread.yield();
            } catch (InternalError e) {
                System.out.println("a page beyond the end");
            }
            show("in the last page", () -> new long[] {part.get(200), part.put(300, (byte) 1).put(9, (byte) 2).get(9), cut.size()});
        }
        show("map too far", () -> FileChannel.open(old).map(READ_ONLY, 0, 9000));

        try (FileLock lock = file.lock(0, 10, false)) {
            show("overlap", () -> FileChannel.open(a, WRITE).tryLock());
            show("apart", () -> file.tryLock(10, 5, true).isShared() && lock.isValid());
        }
        try (var copy = FileChannel.open(b, CREATE_NEW, WRITE)) {
            show("transfer", () -> new long[] {file.transferTo(2, 6000, copy), copy.transferFrom(file.position(0), 6000, 20)});
        }
        show("transferred", () -> java.util.Arrays.hashCode(Files.readAllBytes(b)));
        file.transferTo(0, 4, Channels.newChannel(System.out));
        show("stream", () -> Files.newInputStream(old).available());
        try (var later = AsynchronousFileChannel.open(old)) {
            show("asynchronous", () -> later.read(ByteBuffer.allocate(2), 1).get());
        }
        Thread.currentThread().interrupt();
        show("interrupted", () -> file.size());
        show("closed", () -> Thread.interrupted() && !file.isOpen() ? shared.getInt(5000) : 0);

        Pipe pipe = Pipe.open();
        Thread writer = new Thread(() -> {
            try (var sink = pipe.sink()) {
                for (ByteBuffer data = ByteBuffer.wrap(sample(200_000)); data.hasRemaining(); ) sink.write(data);
            } catch (java.io.IOException e) {
                throw new AssertionError(e);
            }
        });
        writer.start();
        show("pipe", () -> java.util.Arrays.hashCode(Channels.newInputStream(pipe.source()).readAllBytes()));
        Pipe idle = Pipe.open();
        idle.source().configureBlocking(false);
        show("empty pipe", () -> idle.source().read(ByteBuffer.allocate(1)));
        idle.source().configureBlocking(true);
        Thread reader = new Thread(() -> show("closed meanwhile", () -> {
            try {
                return idle.source().read(ByteBuffer.allocate(1));
            } catch (ClosedChannelException e) {
                return "closed";
            }
        }));
        reader.start();
        Thread.sleep(20);
        idle.source().close();
        reader.join();
        show("broken pipe", () -> idle.sink().write(text("x")));
    }
}
