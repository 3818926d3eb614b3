// Tells the grader, on standard error, which exception ended a program and where.
package gradewright;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;

final class Crash {
    /** Our own code or the exercise's driver has failed, which must cost the student no mark. */
    static final class GraderFault extends Error {
        GraderFault(String culprit, Throwable failure) {
            super(culprit + " failed: " + failure);
        }
    }

    private static final FileOutputStream ERR = new FileOutputStream(FileDescriptor.err);
    private static final int MOST_FRAMES = 40;
    private static final int MOST_CAUSES = 20;

    /** Given up when the report is written, in case the student's statics fill the heap. */
    private static byte[] reserve;

    static void prepare() {
        if (reserve == null) {
            reserve = new byte[256 << 10];
        }
    }

    static boolean passesThroughStudent(Throwable thrown) {
        for (StackTraceElement frame : thrown.getStackTrace()) {
            if (!frame.getClassName().matches("(gradewright|java|jdk|sun)\\..*")) {
                return true;
            }
        }
        return false;
    }

    /** Writes the report that crash.rs reads. Its kind is the class of what was thrown. */
    static void report(Throwable thrown) {
        reserve = null;
        for (int depth = 0; thrown.getCause() != null && depth < MOST_CAUSES; depth++) {
            thrown = thrown.getCause();
        }
        String message = thrown.getMessage() == null ? "" : thrown.getMessage().replaceAll("\\s+", " ");
        String kind = thrown instanceof GraderFault ? "driver" : thrown.getClass().getName();
        StringBuilder report = new StringBuilder("\n\036gradewright\n" + kind + "\n");
        report.append(message, 0, Math.min(message.length(), 400)).append('\n');
        Map<StackTraceElement, Integer> counts = new LinkedHashMap<>();
        for (StackTraceElement frame : thrown.getStackTrace()) {
            Integer count = counts.get(frame);
            if (count != null || counts.size() < MOST_FRAMES) {
                counts.put(frame, count == null ? 1 : count + 1);
            }
        }
        for (Map.Entry<StackTraceElement, Integer> counted : counts.entrySet()) {
            StackTraceElement frame = counted.getKey();
            report.append(frame.getClassName() + "\t" + frame.getLineNumber() + "\t");
            report.append(frame.getMethodName() + "\t" + counted.getValue() + "\n");
        }
        try {
            ERR.write(report.toString().getBytes("UTF-8"));
        } catch (IOException unheard) {
            Runtime.getRuntime().halt(1);
        }
    }
}
