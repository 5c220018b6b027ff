import java.io.*;
import java.nio.ByteBuffer;
import java.nio.file.*;
import java.util.*;
import java.util.zip.*;

/** java.util.zip, and zip files in the folder that is the first argument. Compressed bytes must be HotSpot's own. */
public class Zips extends Transcript {
    static String summary(byte[] bytes) {
        CRC32 crc = new CRC32();
        crc.update(bytes);
        return bytes.length + " bytes " + Long.toHexString(crc.getValue());
    }

    static byte[] deflate(Deflater deflater, byte[] data) throws IOException {
        var bytes = new ByteArrayOutputStream();
        try (var out = new DeflaterOutputStream(bytes, deflater)) {
            out.write(data);
        }
        return bytes.toByteArray();
    }

    public static void main(String[] args) throws Exception {
        byte[] data = sample(400_000), small = sample(2000);
        ByteBuffer direct = ByteBuffer.allocateDirect(small.length).put(small);
        for (Checksum sum : List.of(new CRC32(), new Adler32(), new CRC32C())) {
            sum.update(0x180);
            sum.update(small, 7, 1000);
            sum.update(direct.position(3));
            show("checksum", sum::getValue);
        }
        for (int level : new int[] {-1, 0, 1, 9}) {
            byte[] packed = deflate(new Deflater(level, level == 1), data);
            var in = new InflaterInputStream(new ByteArrayInputStream(packed), new Inflater(level == 1));
            show("level " + level, () -> summary(packed) + " " + Arrays.equals(in.readAllBytes(), data));
        }
        show("bad level", () -> new Deflater(12));

        Deflater deflater = new Deflater();
        ByteBuffer packed = ByteBuffer.allocateDirect(9000);
        deflater.setDictionary(small, 0, 500);
        deflater.setInput(direct.position(0));
        show("flush", () -> deflater.deflate(packed, Deflater.SYNC_FLUSH));
        deflater.setLevel(1);
        deflater.setStrategy(Deflater.HUFFMAN_ONLY);
        deflater.setInput(small);
        deflater.finish();
        while (!deflater.finished()) deflater.deflate(packed);
        show("tuned", () -> List.of(packed.flip().hashCode(), deflater.getAdler(), deflater.getBytesRead()));
        deflater.reset();
        show("reset", () -> summary(deflate(deflater, small)));

        Inflater inflater = new Inflater();
        byte[] out = new byte[5000];
        inflater.setInput(packed.limit(packed.limit() + 3));
        show("dictionary", () -> List.of(inflater.inflate(out), inflater.needsDictionary(), inflater.getAdler()));
        act("wrong dictionary", () -> inflater.setDictionary(small));
        inflater.setDictionary(direct.position(0).limit(500));
        show("inflated", () -> List.of(inflater.inflate(ByteBuffer.allocateDirect(5000)), inflater.finished(), inflater.getRemaining()));
        for (int place : new int[] {0, 2, 5, 40}) {
            byte[] damaged = deflate(new Deflater(), small);
            damaged[place] ^= 0x56;
            inflater.reset();
            inflater.setInput(damaged);
            show("damaged at " + place, () -> inflater.inflate(out));
            show("totals", () -> List.of(inflater.getBytesRead(), inflater.getBytesWritten()));
        }

        Path zip = Path.of(args[0], "a.zip");
        try (var stream = new ZipOutputStream(Files.newOutputStream(zip))) {
            ZipEntry entry = new ZipEntry("d/é.txt");
            entry.setTime(1_000_000_000_000L);
            stream.putNextEntry(entry);
            stream.write(small);
        }
        show("zip", () -> summary(Files.readAllBytes(zip)));
        try (var system = FileSystems.newFileSystem(zip)) {
            Files.copy(system.getPath("d/é.txt"), system.getPath("copy"));
        }
        try (var file = new ZipFile(zip.toFile())) {
            show("entry", () -> summary(file.getInputStream(file.getEntry("copy")).readAllBytes()));
        }
    }
}
