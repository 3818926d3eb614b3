// One JVM for a whole class, which compiles each student's file apart, on every core. Arguments: the files.

import java.util.List;
import javax.tools.JavaCompiler;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;

public final class CompileAll {
    private static final List<String> OPTIONS = List.of("-proc:none", "-XDstringConcat=inline");
    private static final JavaCompiler JAVAC = ToolProvider.getSystemJavaCompiler();
    private static final ThreadLocal<StandardJavaFileManager> FILES =
        ThreadLocal.withInitial(() -> JAVAC.getStandardFileManager(null, null, null));

    public static void main(String[] sources) {
        System.exit(List.of(sources).parallelStream().allMatch(CompileAll::compiles) ? 0 : 1);
    }

    private static boolean compiles(String source) {
        return JAVAC.getTask(null, FILES.get(), null, OPTIONS, null, FILES.get().getJavaFileObjects(source)).call();
    }
}
