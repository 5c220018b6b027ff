/** What the programs share. Each prints the same on every JDK that compiles it. */
class Base {
    interface Query { Object get() throws Throwable; }
    interface Action { void run() throws Throwable; }

    /** Prints the results, or the exception that takes the place of each. */
    static void show(Query... queries) {
        for (Query query : queries) {
            try {
                Object result = query.get();
                System.out.println(result instanceof Object[] array ? java.util.Arrays.deepToString(array) : result);
            } catch (Throwable thrown) {
                System.out.println(thrown);
            }
        }
    }

    /** Prints what each action throws. */
    static void fail(Action... actions) {
        for (Action action : actions) show(() -> { action.run(); return "no exception"; });
    }

    /** The classes of what an action throws and of its causes, for messages that differ between JDKs. */
    static String kinds(Action action) {
        try {
            action.run();
            return "no exception";
        } catch (Throwable thrown) {
            String kinds = thrown.getClass().getName();
            while ((thrown = thrown.getCause()) != null) kinds += " < " + thrown.getClass().getName();
            return kinds;
        }
    }

    static Thread start(String name, Action action) {
        Thread thread = new Thread(() -> {
            try { action.run(); } catch (Throwable thrown) { System.out.println(name + ": " + thrown); }
        }, name);
        thread.setDaemon(true);
        thread.start();
        return thread;
    }

    static void await(Thread thread, Thread.State state) throws InterruptedException {
        while (thread.getState() != state) Thread.sleep(1);
    }
}
