// One start of a JVM, and a class loader for each case. Arguments: the main class, then the inputs.

import java.io.BufferedOutputStream;
import java.io.File;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.PrintStream;
import java.net.URL;
import java.net.URLClassLoader;

public final class Floor {
    public static void main(String[] arguments) throws Exception {
        System.setOut(new PrintStream(new BufferedOutputStream(new FileOutputStream(FileDescriptor.out))));
        URL[] folder = {new File(".").toURI().toURL()};
        for (int at = 1; at < arguments.length; at++) {
            System.setIn(new FileInputStream(arguments[at]));
            Class<?> program = new URLClassLoader(folder).loadClass(arguments[0]);
            program.getMethod("main", String[].class).invoke(null, (Object) new String[0]);
            System.out.flush();
        }
    }
}
