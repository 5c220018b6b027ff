package q;

/** Lies apart from the main class, to be found through a manifest or the boot class path. */
public class Extra {}
