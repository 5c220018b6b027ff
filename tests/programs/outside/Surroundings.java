import java.net.URI;
import java.nio.charset.Charset;
import java.nio.file.*;
import java.security.*;
import java.time.*;
import java.util.*;

/** What the class library reads from the JDK and the system: its image, time zones, locales, charsets and entropy. */
public class Surroundings extends Transcript {
    public static void main(String[] args) throws Exception {
        show("resource", () -> Arrays.hashCode(Object.class.getResourceAsStream("Object.class").readAllBytes()));
        show("jrt", () -> Files.size(Path.of(URI.create("jrt:/java.base/java/lang/String.class"))));
        show("zone", () -> TimeZone.getDefault().getID());
        show("summer", () -> Instant.ofEpochSecond(1_500_000_000).atZone(ZoneId.of("Europe/Paris")));
        show("locale", () -> String.format(Locale.GERMANY, "%,.2f", 1234567.891));
        show("charset", () -> "日本".getBytes(Charset.forName("Shift_JIS")));
        show("names", () -> Character.getName(0x3a9));
        show("random", () -> new SecureRandom().nextLong() != new SecureRandom().nextLong());
        show("seed", () -> SecureRandom.getInstanceStrong().generateSeed(5).length);
        show("uuid", () -> UUID.randomUUID().version());
        show("url", () -> URI.create("http://a/b").toURL().getPath());
        show("address", () -> java.net.InetAddress.getByName("10.1.2.3").isSiteLocalAddress());
        show("process", () -> ProcessHandle.current().pid() > 0 && ProcessHandle.current().isAlive());
        ProcessHandle own = ProcessHandle.current();
        show("parent", () -> own.parent().get().isAlive() && own.children().count() + own.descendants().count() == 0);
        show("command", () -> own.info().command().get() + " " + own.info().user().get());
        show("no process", () -> ProcessHandle.of(Integer.MAX_VALUE));
        show("inherited", System::inheritedChannel);
        act("no library", () -> System.load("/no/such/library.so"));
    }
}
