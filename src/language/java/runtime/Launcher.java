// Starts a student's program: once, or once for each request. Both ways go through the same frames.
package gradewright;

import java.io.BufferedReader;
import java.io.FileOutputStream;
import java.io.FileReader;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.Locale;
import java.util.Properties;
import java.util.Scanner;

public final class Launcher {
    /** Arguments: "warm" or "cold", the class path, the main class, then the program's own. */
    public static void main(String[] arguments) throws Exception {
        String[] own = Arrays.copyOfRange(arguments, 3, arguments.length);
        if (arguments[0].equals("warm")) {
            serve(arguments[1], arguments[2], own);
        } else {
            Run run = new Run(new Classes(arguments[1]), arguments[2], own, null);
            System.exit(run.finish());
        }
    }

    private static void serve(String classPath, String mainClass, String[] own) throws Exception {
        BufferedReader requests = new BufferedReader(new FileReader(System.getenv("GRADEWRIGHT_REQUESTS")));
        OutputStream replies = new FileOutputStream(System.getenv("GRADEWRIGHT_REPLIES"));
        Properties properties = System.getProperties();
        Locale locale = Locale.getDefault();
        if (Boolean.getBoolean("gradewright.scanner")) {
            // The first Scanner takes ten times as long as a small case, and would inflate each short time limit.
            new Scanner("1\n").nextLine();
        }
        reply(replies, "ready");
        while (requests.readLine() != null) {
            System.setProperties((Properties) properties.clone());
            Locale.setDefault(locale);
            Thread.setDefaultUncaughtExceptionHandler(null);
            Run run = new Run(new Classes(classPath), mainClass, own.clone(), new Streams());
            int status = run.finish();
            if (!run.leftNothing()) {
                Runtime.getRuntime().halt(status);
            }
            reply(replies, "exit " + (status & 0xff));
        }
    }

    private static void reply(OutputStream replies, String line) throws IOException {
        replies.write((line + "\n").getBytes("UTF-8"));
    }
}
