import java.io.*;

/** java.io: streams, random access and File, in the folder that is the first argument. It holds old.txt. */
public class Streams extends Transcript {
    public static void main(String[] args) throws Exception {
        File root = new File(args[0]), a = new File(root, "a"), d = new File(root, "d"), old = new File(root, "old.txt");
        show("missing", () -> new FileInputStream(a));
        show("folder in", () -> new FileInputStream(root));
        show("folder out", () -> new FileOutputStream(root));
        show("folder random", () -> new RandomAccessFile(root, "r"));
        show("no parent", () -> new FileOutputStream(new File(d, "x")));
        show("through file", () -> new FileInputStream(new File(old, "x")));
        show("empty name", () -> new FileInputStream(""));
        show("long name", () -> new FileOutputStream(new File(root, "n".repeat(300))));

        FileOutputStream out = new FileOutputStream(a);
        out.write(0x1ff);
        out.write("hello world".getBytes(), 1, 9);
        act("bounds", () -> out.write(new byte[2], 1, 2));
        act("null", () -> out.write(null, 0, 0));
        act("sync", () -> out.getFD().sync());
        out.close();
        act("closed write", () -> out.write(1));
        act("closed empty write", () -> out.write(new byte[0]));
        act("closed sync", () -> out.getFD().sync());
        try (var more = new FileOutputStream(old, true)) {
            more.write('!');
            show("append position", () -> more.getChannel().position());
        }
        show("appended", () -> new String(new FileInputStream(old).readAllBytes()));

        FileInputStream in = new FileInputStream(a);
        show("read", () -> new long[] {in.available(), in.read(), in.skip(3), in.available(), in.skip(-1), in.read()});
        show("read none", () -> in.read(new byte[0]));
        show("read bounds", () -> in.read(new byte[1], -1, 1));
        show("skip before", () -> in.skip(-100));
        show("some", () -> in.readNBytes(2));
        show("rest", () -> in.readAllBytes());
        show("end", () -> new long[] {in.read(), in.read(new byte[4]), in.skip(5), in.available()});
        act("write to input", () -> new FileOutputStream(in.getFD()).write(1));
        in.close();
        show("closed read", () -> in.read());
        show("closed available", () -> in.available());

        RandomAccessFile file = new RandomAccessFile(a, "rwd");
        file.seek(5000);
        file.writeLong(-2);
        show("sparse", () -> new long[] {file.length(), file.getFilePointer()});
        file.seek(4998);
        show("across", () -> file.readLong());
        file.setLength(4);
        show("cut", () -> new long[] {file.length(), file.getFilePointer(), file.read()});
        file.setLength(8);
        file.seek(0);
        show("grown", () -> file.readLong());
        act("negative length", () -> file.setLength(-1));
        show("delete while open", a::delete);
        show("still there", () -> file.length());
        file.close();
        show("closed length", () -> file.length());
        act("read only", () -> new RandomAccessFile(old, "r").write(1));

        show("create", () -> new boolean[] {a.createNewFile(), a.createNewFile(), new File("/").createNewFile()});
        show("create deep", () -> new File(d, "x").createNewFile());
        show("mkdirs", () -> new boolean[] {new File(d, "e/f").mkdirs(), d.mkdir(), d.delete()});
        show("kinds", () -> new boolean[] {a.isFile(), a.isDirectory(), d.isDirectory(), new File(d, "x").exists()});
        show("rename", () -> new boolean[] {old.renameTo(new File(d, "e/new")), old.renameTo(a), d.renameTo(a)});
        show("list", () -> new Object[] {sorted(root.list()), sorted(new File(d, "e").list()), a.list()});
        show("time", () -> new Object[] {a.setLastModified(1234567890123L), a.lastModified(), old.lastModified()});
        show("length", () -> new long[] {new File(d, "e/new").length(), old.length()});
        show("execute", () -> new boolean[] {a.canExecute(), a.setExecutable(true), a.canExecute(), old.canRead()});
        show("protect", () -> new boolean[] {a.setReadOnly(), a.canWrite(), a.setWritable(true, false), old.setReadOnly()});
        show("space", () -> new boolean[] {root.getTotalSpace() >= root.getFreeSpace(), root.getUsableSpace() > 0});
        show("no space", old::getTotalSpace);
        for (String path : new String[] {"d/./e/../e", "d/none/../e/x", "a/b/../c", "none/../../..", "link/x"})
            show("canonical " + path, () -> new File(root, path).getCanonicalPath());
        show("temporary", () -> File.createTempFile("abc", null, root).delete());

        show("null device", () -> new FileInputStream("/dev/null").read());
        show("stdin", () -> new BufferedReader(new InputStreamReader(System.in)).lines().toArray());
        show("environment", () -> new Object[] {System.getenv("PATH"), System.getenv("NO SUCH NAME")});
        System.out.close();
        System.out.println("after closing");
    }
}
