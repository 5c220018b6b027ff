import java.io.*;
import java.lang.module.*;
import java.security.*;
import java.text.*;
import java.time.*;
import java.time.format.*;
import java.util.*;
import java.util.logging.*;
import java.util.regex.Pattern;
import javax.xml.transform.*;
import javax.xml.transform.stream.*;

/** Parts of the library that lean on modules, services and resources. */
public class Library extends Base {
    public static void main(String[] args) throws Exception {
        Logger logger = Logger.getLogger("test");
        logger.setUseParentHandlers(false);
        logger.addHandler(new StreamHandler() {
            public void publish(LogRecord r) { System.out.println(r.getSourceClassName() + "." + r.getSourceMethodName() + " " + r.getMessage()); }
        });
        logger.info("logged");
        var time = ZonedDateTime.of(2024, 3, 31, 0, 30, 0, 0, ZoneId.of("Europe/Paris"));
        show(() -> time.plusHours(3), () -> DateTimeFormatter.ofPattern("EEEE d MMMM", Locale.GERMANY).format(time),
            () -> String.format(Locale.US, "%,.2f %08x %tY", 1234567.891, 255, time),
            () -> Pattern.compile("(?<w>\\p{L}+)\\s\\k<w>").matcher("so so it is is").replaceAll("${w}"),
            () -> Normalizer.normalize("\u00e9", Normalizer.Form.NFD).length() + Character.getName(0x20AC),
            () -> HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest("\u3042".getBytes("Shift_JIS"))),
            () -> new java.awt.image.BufferedImage(1, 1, 1).getRGB(0, 0) == java.awt.Color.BLACK.getRGB(),
            () -> UUID.randomUUID().version(), () -> java.sql.Date.class.getClassLoader().getName(),
            () -> ModuleLayer.boot().findModule("java.sql").get().canRead(Object.class.getModule()),
            () -> ModuleFinder.ofSystem().find("java.xml").get().descriptor().isOpen(),
            () -> {
                var text = new StringWriter();
                TransformerFactory.newInstance().newTransformer()
                    .transform(new StreamSource(new StringReader("<a b='1'>&#65;<c/></a>")), new StreamResult(text));
                return text;
            });
    }
}
