// What the probes in a student's functions call. trace/tree.rs describes the events.
package gradewright;

import java.io.File;
import java.io.PrintStream;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

public final class Probe {
    private static final int MOST_ITEMS = 6;

    public static boolean isOn;
    private static long mostCalls;
    private static int calls;
    private static PrintStream out;

    /** Called before each case, and before the harness can mute the output. */
    static void prepare() {
        mostCalls = new File(".gradewright-trace").length();
        isOn = mostCalls > 0;
        calls = 0;
        out = System.out;
    }

    public static synchronized int enter(int site, Object[] arguments) {
        if (++calls > mostCalls) {
            out.print("\036!\035");
            out.flush();
            Run.exit(0);
        }
        StringBuilder event = new StringBuilder("\036>").append(calls).append('\037').append(site);
        for (Object argument : arguments) {
            event.append('\037').append(shown(argument));
        }
        out.print(event.append('\035'));
        return calls;
    }

    public static void leave(int call) {
        out.print("\036<" + call + "\035");
    }

    public static void leave(int call, Object value) {
        out.print("\036<" + call + "\037" + shown(value) + "\035");
    }

    public static <T> T passOn(int call, T value) {
        if (call != 0) {
            leave(call, value);
        }
        return value;
    }

    public static void end(int call) {
        out.print("\036." + call + "\035");
    }

    /** Null for anything but a number, a text or a constant. Runs none of the student's code. */
    private static String scalar(Object value) {
        if (value instanceof Enum) {
            return ((Enum<?>) value).name();
        }
        if (value == null) {
            return "null";
        }
        boolean isScalar = value instanceof Number || value instanceof Boolean || value instanceof Character;
        if (!(isScalar || value instanceof CharSequence) || value.getClass().getClassLoader() != null) {
            return null;
        }
        String text = value.toString();
        return text.length() < 100 ? text : "#" + text.length();
    }

    private static String shown(Object value) {
        String scalar = scalar(value);
        if (scalar != null) {
            return scalar;
        }
        boolean isLibrarys = value.getClass().getClassLoader() == null;
        Object items = value instanceof Collection && isLibrarys ? ((Collection<?>) value).toArray() : value;
        if (items.getClass().isArray()) {
            String listed = listed(items);
            return listed == null ? "#" + Array.getLength(items) : "[" + listed + "]";
        }
        String pair = listed(pair(value));
        return pair == null || pair.isEmpty() ? "?" : "(" + pair + ")";
    }

    private static String listed(Object array) {
        List<String> texts = new ArrayList<>();
        for (int at = 0; at < Math.min(Array.getLength(array), MOST_ITEMS + 1); at++) {
            texts.add(scalar(Array.get(array, at)));
        }
        return texts.size() > MOST_ITEMS || texts.contains(null) ? null : String.join(", ", texts);
    }

    /** The fields of an object that has just two, such as a row and a column. */
    private static Object[] pair(Object value) {
        List<Object> fields = new ArrayList<>();
        try {
            for (Field field : value.getClass().getDeclaredFields()) {
                if (!Modifier.isStatic(field.getModifiers()) && !field.isSynthetic()) {
                    if (!Modifier.isPublic(field.getModifiers() & value.getClass().getModifiers())) {
                        field.setAccessible(true);
                    }
                    fields.add(field.get(value));
                }
            }
        } catch (ReflectiveOperationException | RuntimeException closed) {
            fields.clear();
        }
        return fields.size() == 2 ? fields.toArray() : new Object[0];
    }
}
