import com.sun.source.tree.*;
import com.sun.source.util.*;
import java.nio.file.*;
import java.util.*;
import javax.lang.model.element.*;
import javax.lang.model.util.ElementFilter;
import javax.tools.*;

/**
 * Compiles a source file as the launcher of JEP 330 and 458 does, which the command javac cannot: the file may have any
 * name. It takes the file and then javac's flags, and prints the first class if that has a main method.
 */
class Compile extends SimpleJavaFileObject {
    final Path file;
    final String text;
    final boolean isScript;

    Compile(Path file) throws Exception {
        super(file.toUri(), Kind.SOURCE);
        String all = new String(Files.readAllBytes(file), "UTF-8").replaceFirst("^\ufeff", "");
        this.file = file;
        isScript = all.startsWith("#!") && !file.toString().endsWith(".java");
        text = isScript ? "//".concat(all) : all;
    }

    @Override
    public String getName() { return file.toString(); }

    @Override
    public CharSequence getCharContent(boolean lenient) { return text; }

    @Override
    public boolean isNameCompatible(String name, Kind kind) { return kind == Kind.SOURCE && !name.endsWith("-info"); }

    /** The folder in which the packages start; the file's own, if that is not the folder of its package. */
    Path root(JavaCompiler javac, JavaFileManager files) throws Exception {
        JavacTask task = (JavacTask) javac.getTask(null, files, new DiagnosticCollector<>(), null, null, List.of(this));
        Tree name = task.parse().iterator().next().getPackageName();
        Path folder = file.toAbsolutePath().normalize().getParent();
        if (name != null) {
            Path folders = Path.of(name.toString().replace('.', '/'));
            if (folder.endsWith(folders)) return folder.resolve("../".repeat(folders.getNameCount())).normalize();
        }
        return folder;
    }

    static void printIfStart(JavacTask task, CompilationUnitTree unit) {
        for (Tree declaration : unit.getTypeDecls()) {
            if (Trees.instance(task).getElement(new TreePath(new TreePath(unit), declaration)) instanceof TypeElement type) {
                for (ExecutableElement method : ElementFilter.methodsIn(task.getElements().getAllMembers(type))) {
                    if (isMain(method)) {
                        System.out.writeBytes(type.getQualifiedName().toString().getBytes(java.nio.charset.StandardCharsets.UTF_8));
                        System.out.flush();
                        return;
                    }
                }
                return;
            }
        }
    }

    static boolean isMain(ExecutableElement method) {
        return !method.getModifiers().contains(Modifier.PRIVATE)
            && List.of("main()", "main(java.lang.String[])", "main(java.lang.String...)").contains(method.toString());
    }

    public static void main(String[] args) throws Exception {
        JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
        StandardJavaFileManager files = javac.getStandardFileManager(null, null, java.nio.charset.StandardCharsets.UTF_8);
        Compile source = new Compile(Path.of(args[0]));
        Path root = source.root(javac, files), descriptor = root.resolve("module-info.java");
        files.setLocationFromPaths(StandardLocation.SOURCE_PATH, source.isScript ? List.of() : List.of(root));
        List<JavaFileObject> units = new ArrayList<>(List.of(source));
        if (!source.isScript && Files.exists(descriptor)) units.add(files.getJavaFileObjects(descriptor).iterator().next());
        JavaFileManager manager = new ForwardingJavaFileManager<>(files) {
            @Override
            public boolean contains(Location location, FileObject each) throws java.io.IOException {
                return each == source || super.contains(location, each);
            }
        };
        try {
            JavacTask task = (JavacTask) javac.getTask(null, manager, null, List.of(args).subList(1, args.length), null, units);
            task.addTaskListener(new TaskListener() {
                boolean done;

                @Override
                public void started(TaskEvent event) {
                    if (event.getKind() == TaskEvent.Kind.ANALYZE && !done && event.getSourceFile().toUri().equals(source.toUri())) {
                        printIfStart(task, event.getCompilationUnit());
                        done = true;
                    }
                }
            });
            System.exit(task.call() ? 0 : 1);
        } catch (IllegalArgumentException badFlag) {
            System.err.println(badFlag.getMessage());
            System.exit(1);
        }
    }
}
