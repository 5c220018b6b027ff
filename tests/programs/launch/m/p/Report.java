package p;

import java.util.*;

/** Prints what the launcher's flags have done. */
public class Report {
    public static void main(String[] args) {
        for (String name : List.of("java.class.path", "sun.java.command", "jdk.module.path", "jdk.module.main", "x"))
            System.out.println(name + "=" + System.getProperty(name));
        Module own = Report.class.getModule(), base = Object.class.getModule();
        System.out.println(Arrays.asList(args) + " " + own.getName() + " " + Report.class.desiredAssertionStatus() + " "
                + ArrayList.class.desiredAssertionStatus());
        System.out.println(base.isOpen("java.lang", own) + " " + base.isExported("sun.nio.ch", own) + " "
                + ModuleLayer.boot().findModule("java.sql").map(own::canRead));
        try {
            System.out.println("from the boot loader: " + (Class.forName("q.Extra").getClassLoader() == null));
        } catch (ClassNotFoundException e) {
            System.out.println(e);
        }
    }
}
