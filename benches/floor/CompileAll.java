// One javac for a whole class, which compiles each student's file apart. Arguments: the files.

import javax.tools.JavaCompiler;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;

public final class CompileAll {
    public static void main(String[] sources) {
        JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
        StandardJavaFileManager files = javac.getStandardFileManager(null, null, null);
        java.util.List<String> options = java.util.List.of("-proc:none", "-XDstringConcat=inline");
        for (String source : sources) {
            if (!javac.getTask(null, files, null, options, null, files.getJavaFileObjects(source)).call()) {
                System.exit(1);
            }
        }
    }
}
