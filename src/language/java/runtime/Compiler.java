// A compiler that stays warm for a whole class. It never loads or runs what it compiles.
package gradewright;

import java.io.BufferedReader;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.FileOutputStream;
import java.io.FileReader;
import java.io.IOException;
import java.io.OutputStream;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import javax.tools.JavaCompiler;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;

public final class Compiler {
    public static void main(String[] unused) throws IOException {
        JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
        // Kept between requests for its index of the JDK. The folders that it reads are emptied each time.
        StandardJavaFileManager files = javac.getStandardFileManager(null, null, StandardCharsets.UTF_8);
        JdkListings listings = new JdkListings(files);
        BufferedReader requests = new BufferedReader(new FileReader(System.getenv("GRADEWRIGHT_REQUESTS")));
        OutputStream replies = new FileOutputStream(System.getenv("GRADEWRIGHT_REPLIES"));
        replies.write("ready\n".getBytes(StandardCharsets.UTF_8));
        while (requests.readLine() != null) {
            List<String> options = new ArrayList<>();
            List<File> sources = new ArrayList<>();
            for (String argument : arguments()) {
                if (argument.endsWith(".java")) {
                    sources.add(new File(argument));
                } else {
                    options.add(argument);
                }
            }
            StringWriter messages = new StringWriter();
            boolean compiled = javac
                .getTask(messages, listings, null, options, null, files.getJavaFileObjectsFromFiles(sources))
                .call();
            files.flush();
            System.err.write(messages.toString().getBytes(StandardCharsets.UTF_8));
            System.err.flush();
            replies.write((compiled ? "exit 0\n" : "exit 1\n").getBytes(StandardCharsets.UTF_8));
        }
    }

    /** The arguments of javac, one on each line of standard input. */
    private static List<String> arguments() throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        byte[] block = new byte[8192];
        for (int count; (count = System.in.read(block)) > 0; ) {
            bytes.write(block, 0, count);
        }
        return Arrays.asList(bytes.toString("UTF-8").split("\n"));
    }
}
