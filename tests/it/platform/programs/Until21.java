import java.security.*;

/** Access control under a security manager. */
public class Until21 extends Base {
    static class Manager extends SecurityManager {
        Class<?>[] callers() { return getClassContext(); }
    }

    public static void main(String[] args) throws Exception {
        Manager manager = new Manager();
        System.out.println(java.util.List.of(manager.callers()));
        System.setSecurityManager(manager);
        PrivilegedAction<String> home = () -> System.getProperty("user.home");
        show(() -> System.getProperty("file.separator"), home::run, () -> AccessController.doPrivileged(home),
            () -> java.time.ZoneId.of("Asia/Tokyo").getRules());
        start("child", home::run).join();
    }
}
