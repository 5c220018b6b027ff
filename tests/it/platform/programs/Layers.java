import java.lang.module.*;
import java.nio.file.Path;
import java.util.*;

/** Runs the module at the first argument in a layer of its own. */
public class Layers {
    public static void main(String[] args) throws Exception {
        ModuleLayer boot = ModuleLayer.boot();
        var modules = boot.configuration().resolve(ModuleFinder.of(Path.of(args[0])), ModuleFinder.of(), Set.of("m"));
        var controller = ModuleLayer.defineModulesWithOneLoader(modules, List.of(boot), null);
        Class<?> type = Class.forName(controller.layer().findModule("m").get(), "p.Main");
        Base.Action run = () -> type.getMethod("main", String[].class).invoke(null, (Object) new String[0]);
        System.out.println(Base.kinds(run));
        controller.addExports(type.getModule(), "p", Layers.class.getModule());
        System.out.println(Base.kinds(run));
    }
}
