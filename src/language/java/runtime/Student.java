// What a driver uses to read the case and to call the student's function.
package gradewright;

import java.io.BufferedReader;
import java.io.Flushable;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.StringTokenizer;

public final class Student {
    /** The function cannot be called as the driver calls it. */
    static final class Misshapen extends Error {}

    /** The lines of the case that are not blank. */
    public static List<String> lines() throws IOException {
        BufferedReader reader = new BufferedReader(new InputStreamReader(System.in, "UTF-8"));
        List<String> lines = new ArrayList<>();
        for (String line; (line = reader.readLine()) != null; ) {
            if (!line.isEmpty()) {
                lines.add(line);
            }
        }
        return lines;
    }

    /** The case as rows of whole numbers. */
    public static int[][] numbers() throws IOException {
        List<String> lines = lines();
        int[][] rows = new int[lines.size()][];
        for (int row = 0; row < rows.length; row++) {
            StringTokenizer words = new StringTokenizer(lines.get(row));
            rows[row] = new int[words.countTokens()];
            for (int col = 0; col < rows[row].length; col++) {
                rows[row][col] = Integer.parseInt(words.nextToken());
            }
        }
        return rows;
    }

    /** An argument that is the first of these values that the function's parameter can take. */
    public static Object either(Object... values) {
        return new Values.Either(values);
    }

    /**
     * Calls the function, and returns its result as a {@code result}; {@code void.class} takes any.
     * Changes that it makes to an array show in the array, even if it took a list.
     */
    public static <T> T call(Class<T> result, Object... arguments) throws Throwable {
        PrintStream out = System.out;
        if (!Boolean.getBoolean("gradewright.prints")) {
            System.setOut(new PrintStream(new OutputStream() {
                @Override
                public void write(int value) {}

                @Override
                public void write(byte[] bytes, int start, int count) {}
            }));
        }
        try {
            ClassLoader classes = Thread.currentThread().getContextClassLoader();
            Class<?> owner = Class.forName(System.getProperty("gradewright.class"), true, classes);
            return invoke(owner, result, arguments);
        } catch (InvocationTargetException thrown) {
            throw thrown.getCause();
        } finally {
            System.setOut(out);
        }
    }

    /** The student's own main, which is not run, would have done so. */
    private static void flushWriters(Class<?> owner, Object receiver) throws IllegalAccessException {
        for (Field field : owner.getDeclaredFields()) {
            if (Flushable.class.isAssignableFrom(field.getType()) && (receiver != null || Modifier.isStatic(field.getModifiers()))) {
                field.setAccessible(true);
                Flushable writer = (Flushable) field.get(receiver);
                try {
                    if (writer != null) {
                        writer.flush();
                    }
                } catch (IOException closed) {
                    // The function has closed it, and so flushed it.
                }
            }
        }
    }

    @SuppressWarnings("unchecked")
    private static <T> T invoke(Class<?> owner, Class<T> result, Object[] arguments) throws Exception {
        Method chosen = null;
        Object[] passed = null;
        int best = -1;
        for (Method method : owner.getDeclaredMethods()) {
            boolean named = method.getName().equals(System.getProperty("gradewright.function"));
            Object[] fitted = named ? fit(method.getGenericParameterTypes(), arguments) : null;
            if (fitted == null || (result != void.class && method.getReturnType() == void.class)) {
                continue;
            }
            // Among overloads, the one that takes most of the arguments as they are.
            int unchanged = 0;
            for (int at = 0; at < fitted.length; at++) {
                unchanged += fitted[at] == arguments[at] ? 1 : 0;
            }
            if (unchanged > best || (unchanged == best && method.toString().compareTo(chosen.toString()) < 0)) {
                chosen = method;
                passed = fitted;
                best = unchanged;
            }
        }
        if (chosen == null) {
            throw new Misshapen();
        }
        chosen.setAccessible(true);
        Object receiver = Modifier.isStatic(chosen.getModifiers()) ? null : construct(owner, passed);
        Object returned = chosen.invoke(receiver, passed);
        flushWriters(owner, receiver);
        for (int at = 0; at < passed.length; at++) {
            Values.copyBack(passed[at], arguments[at]);
        }
        if (result == void.class || (returned == null && !result.isPrimitive())) {
            return null;
        }
        returned = Values.convert(returned, result);
        if (returned == null) {
            throw new Misshapen();
        }
        return (T) returned;
    }

    private static Object[] fit(Type[] parameters, Object[] arguments) {
        if (parameters.length != arguments.length) {
            return null;
        }
        Object[] fitted = new Object[arguments.length];
        for (int at = 0; at < fitted.length; at++) {
            fitted[at] = Values.convert(arguments[at], parameters[at]);
            if (fitted[at] == null) {
                return null;
            }
        }
        return fitted;
    }

    /** An object to call the function on. A constructor that wants the grid gets it. */
    private static Object construct(Class<?> owner, Object[] arguments) throws Exception {
        Constructor<?> simplest = null;
        for (Constructor<?> constructor : owner.getDeclaredConstructors()) {
            if (simplest == null || constructor.getParameterCount() < simplest.getParameterCount()) {
                simplest = constructor;
            }
        }
        if (owner.isEnum() && owner.getEnumConstants().length > 0) {
            return owner.getEnumConstants()[0];
        }
        if (simplest == null || Modifier.isAbstract(owner.getModifiers())) {
            throw new Misshapen();
        }
        Class<?>[] types = simplest.getParameterTypes();
        Object[] values = new Object[types.length];
        for (int at = 0; at < types.length; at++) {
            Object zero = Array.get(Array.newInstance(types[at], 1), 0);
            values[at] = types[at] == owner.getEnclosingClass() ? construct(types[at], arguments) : zero;
            for (int from = arguments.length; from-- > 0; ) {
                if (types[at].isInstance(arguments[from]) || zero != null && zero.getClass().isInstance(arguments[from])) {
                    values[at] = arguments[from];
                }
            }
        }
        simplest.setAccessible(true);
        return simplest.newInstance(values);
    }
}
