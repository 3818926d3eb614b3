// What a driver uses to read the case and to call the student's function.
package gradewright;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.StringTokenizer;

public final class Student {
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
        Muting muting = Boolean.getBoolean("gradewright.prints") ? null : new Muting();
        try {
            Class<?> owner = Owner.load();
            Class.forName(owner.getName(), true, owner.getClassLoader());
            return invoke(owner, result, arguments);
        } catch (InvocationTargetException thrown) {
            throw thrown.getCause();
        } finally {
            if (muting != null) {
                muting.end();
            }
        }
    }

    @SuppressWarnings("unchecked")
    private static <T> T invoke(Class<?> owner, Class<T> result, Object[] arguments) throws Exception {
        Method chosen = null;
        Object[] passed = null;
        int best = -1;
        for (Method method : Owner.methods(owner)) {
            Object[] fitted = fit(method.getGenericParameterTypes(), arguments);
            if (fitted == null || (result != void.class && method.getReturnType() == void.class)) {
                continue;
            }
            // Among overloads, the one that takes most of the arguments as they are.
            int unchanged = 0;
            for (int at = 0; at < fitted.length; at++) {
                unchanged += fitted[at] == arguments[at] ? 1 : 0;
            }
            boolean winsTie = unchanged == best && method.toString().compareTo(chosen.toString()) < 0;
            if (unchanged > best || winsTie) {
                chosen = method;
                passed = fitted;
                best = unchanged;
            }
        }
        if (chosen == null) {
            throw new Owner.WrongSignature();
        }
        chosen.setAccessible(true);
        Object receiver = Modifier.isStatic(chosen.getModifiers()) ? null : Owner.guessObject(owner, passed);
        Object returned = chosen.invoke(receiver, passed);
        Owner.flushWriters(owner, receiver);
        for (int at = 0; at < passed.length; at++) {
            Values.copyBack(passed[at], arguments[at]);
        }
        if (result == void.class || (returned == null && !result.isPrimitive())) {
            return null;
        }
        returned = Values.convert(returned, result);
        if (returned == null) {
            throw new Owner.WrongSignature();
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
}
