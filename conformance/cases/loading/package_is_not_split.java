// A package in which a loader has defined a class is in its unnamed module, and no layer can put it in another.
//
// Tests: JVMS §5.3.6
// Expected: uncaught java.lang.LayerInstantiationException
//   | defined
// Origin: the specification
// Compiler: javac 11

import java.lang.module.*;
import java.util.*;

class Main extends ClassLoader implements ModuleFinder, java.util.function.Function<String, ClassLoader> {
    /** The class file of an empty class p.A. */
    static final String CLASS = "yv66vgAAADQABQEAA3AvQQcAAQEAEGphdmEvbGFuZy9PYmplY3QHAAMAIQACAAQAAAAAAAAAAA==";

    public ClassLoader apply(String module) { return this; }

    public Set<ModuleReference> findAll() { return Set.of(); }

    public Optional<ModuleReference> find(String name) {
        if (name.startsWith("java.")) return Optional.empty();
        return Optional.of(new ModuleReference(ModuleDescriptor.newModule(name).packages(Set.of(name)).build(), null) {
            public ModuleReader open() { return null; }
        });
    }

    void defineModule(String name) {
        ModuleLayer boot = ModuleLayer.boot();
        boot.defineModules(boot.configuration().resolve(this, this, Set.of(name)), this);
        System.out.println("defined");
    }

    public static void main(String[] args) {
        Main loader = new Main();
        byte[] bytes = Base64.getDecoder().decode(CLASS);
        loader.defineClass("p.A", bytes, 0, bytes.length);
        loader.defineModule("q");
        loader.defineModule("p");
    }
}
