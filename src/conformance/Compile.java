import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import javax.tools.ToolProvider;

/**
 * Runs many compilations in one VM, so that the compilers start and warm up once. The argument is a file with one
 * compilation a line: {@code javac} or {@code ecj}, then its arguments, all separated by tabs.
 */
final class Compile {
    public static void main(String[] args) throws Exception {
        boolean allCompiled = true;
        for (String line : Files.readAllLines(Path.of(args[0]))) {
            String[] words = line.split("\t");
            String[] arguments = Arrays.copyOfRange(words, 1, words.length);
            allCompiled &= words[0].equals("ecj") ? ecj(arguments) : javac(arguments);
        }
        System.exit(allCompiled ? 0 : 1);
    }

    private static boolean javac(String[] arguments) {
        return ToolProvider.getSystemJavaCompiler().run(null, null, null, arguments) == 0;
    }

    /** Finds ecj by reflection, so that it need be on the class path only if it is used. */
    private static boolean ecj(String[] arguments) throws ReflectiveOperationException {
        Class<?> compiler = Class.forName("org.eclipse.jdt.core.compiler.batch.BatchCompiler");
        Class<?> progress = Class.forName("org.eclipse.jdt.core.compiler.CompilationProgress");
        PrintWriter messages = new PrintWriter(System.err, true);
        return (Boolean) compiler.getMethod("compile", String[].class, PrintWriter.class, PrintWriter.class, progress)
                .invoke(null, arguments, messages, messages, null);
    }
}
