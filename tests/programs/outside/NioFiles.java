import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardCopyOption.*;
import static java.nio.file.StandardOpenOption.*;

import java.nio.ByteBuffer;
import java.nio.file.*;
import java.nio.file.attribute.*;
import java.util.*;

/** java.nio.file, in the folder that is the first argument. It holds old.txt, and link, which leads to it. */
public class NioFiles extends Transcript {
    public static void main(String[] args) throws Exception {
        Path root = Path.of(args[0]), a = root.resolve("a"), b = root.resolve("b"), d = root.resolve("d");
        Path old = root.resolve("old.txt"), link = root.resolve("link"), loop = root.resolve("loop");
        show("missing", () -> Files.readAllBytes(a));
        show("folder", () -> Files.readAllBytes(root));
        show("write", () -> Files.write(a, sample(70_000)));
        show("again", () -> Files.createFile(a));
        show("append", () -> Files.readString(Files.writeString(old, "é", APPEND)).length());
        show("tests", () -> List.of(Files.exists(b), Files.notExists(b), Files.isRegularFile(link), Files.isDirectory(root),
                Files.isSymbolicLink(link), Files.isReadable(a), Files.isExecutable(a), Files.isSameFile(link, old)));
        show("folders", () -> Files.createDirectories(d.resolve("e/f")));
        show("folder on file", () -> Files.createDirectories(a.resolve("x")));
        act("not empty", () -> Files.delete(d));

        show("read link", () -> Files.readSymbolicLink(link));
        show("not a link", () -> Files.readSymbolicLink(a));
        show("real", () -> List.of(link.toRealPath(), d.resolve("../link").toRealPath(NOFOLLOW_LINKS)));
        show("loop", () -> Files.size(Files.createSymbolicLink(loop, loop)));
        show("no follow", () -> Files.newInputStream(link, NOFOLLOW_LINKS));
        show("hard link", () -> Files.getAttribute(Files.createLink(d.resolve("h"), a), "unix:nlink"));

        FileTime time = FileTime.from(java.time.Instant.parse("2001-02-03T04:05:06.123456Z"));
        show("time", () -> Files.getLastModifiedTime(Files.setLastModifiedTime(a, time)));
        show("link time", () -> Files.getLastModifiedTime(Files.setAttribute(link, "lastModifiedTime", time, NOFOLLOW_LINKS), NOFOLLOW_LINKS));
        show("mode", () -> Files.setPosixFilePermissions(a, PosixFilePermissions.fromString("rwxr-----")));
        show("owner", () -> Files.getOwner(Files.setOwner(a, Files.getOwner(root))));
        show("group", () -> Files.readAttributes(a, PosixFileAttributes.class).group());
        var users = root.getFileSystem().getUserPrincipalLookupService();
        show("users", () -> users.lookupPrincipalByName("root") + " " + users.lookupPrincipalByGroupName("root"));
        show("no user", () -> users.lookupPrincipalByName("no such user"));
        show("no attribute", () -> Files.getFileAttributeView(a, UserDefinedFileAttributeView.class).size("x"));
        if (Files.getFileStore(root).supportsFileAttributeView("user")) {
            var view = Files.getFileAttributeView(a, UserDefinedFileAttributeView.class);
            show("attribute", () -> List.of(view.write("k", ByteBuffer.wrap(sample(3))), view.list(), Files.getAttribute(a, "user:k")).toArray());
            show("small buffer", () -> view.read("k", ByteBuffer.allocate(1)));
        }

        show("copy", () -> Files.mismatch(a, Files.copy(a, b, COPY_ATTRIBUTES)));
        show("copied", () -> List.of(Files.getLastModifiedTime(b), PosixFilePermissions.toString(Files.getPosixFilePermissions(b))));
        show("copy over", () -> Files.copy(old, b));
        show("copy link", () -> Files.isSymbolicLink(Files.copy(link, b, REPLACE_EXISTING, NOFOLLOW_LINKS)));
        show("move", () -> Files.size(Files.move(old, d.resolve("e/moved"), ATOMIC_MOVE)));
        show("move into itself", () -> Files.move(d, d.resolve("e/x")));
        show("move folder", () -> Files.move(d.resolve("e"), root.resolve("g")));
        show("walk", () -> Files.walk(root).map(root::relativize).sorted().toArray());
        show("glob", () -> Files.newDirectoryStream(root, "lo*").iterator().next());
        show("list a file", () -> Files.list(a));
        try (var secure = (SecureDirectoryStream<Path>) Files.newDirectoryStream(root); var g = secure.newDirectoryStream(Path.of("g"))) {
            act("move at", () -> g.move(Path.of("moved"), secure, Path.of("back")));
            show("size at", () -> secure.getFileAttributeView(Path.of("back"), BasicFileAttributeView.class).readAttributes().size());
            act("delete at", () -> g.deleteDirectory(Path.of("f")));
            act("delete missing at", () -> g.deleteFile(Path.of("f")));
        }
        act("delete on close", () -> Files.newOutputStream(a, DELETE_ON_CLOSE).close());
        show("temporary", () -> Files.deleteIfExists(Files.createTempDirectory(root, "t")));
        show("store", () -> Files.getFileStore(root).type() + (Files.getFileStore(root).getTotalSpace() > 0));
        show("working directory", () -> Path.of("").toAbsolutePath());
        show("left", () -> sorted(root.toFile().list()));
    }
}
