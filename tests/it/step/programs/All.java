/** Makes one run of the compiler find every program here. */
class All {
    Class<?>[] all = {
        Ask.class, Big.class, Clocked.class, Dead.class, Few.class, Holders.class, Str.class, Tick.class, app.Bank.class,
    };
}
