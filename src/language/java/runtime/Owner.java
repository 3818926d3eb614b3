// The class that has the student's function, as the harness and a driver's Student both use it.
package gradewright;

import java.io.Flushable;
import java.io.IOException;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;

final class Owner {
    /** The function cannot be called as the exercise calls it. */
    static final class WrongSignature extends Error {}

    /** Runs none of its code. */
    static Class<?> load() throws ClassNotFoundException {
        return load(System.getProperty("gradewright.class"));
    }

    static Class<?> load(String name) throws ClassNotFoundException {
        return Class.forName(name, false, Thread.currentThread().getContextClassLoader());
    }

    /** The function and its overloads. */
    static Method[] methods(Class<?> owner) {
        List<Method> named = new ArrayList<>();
        for (Method method : owner.getDeclaredMethods()) {
            if (method.getName().equals(System.getProperty("gradewright.function"))) {
                named.add(method);
            }
        }
        return named.toArray(new Method[0]);
    }

    static Field field(Class<?> owner, String name) {
        try {
            Field field = owner.getDeclaredField(name);
            field.setAccessible(true);
            return field;
        } catch (NoSuchFieldException missing) {
            throw new WrongSignature();
        }
    }

    /** The student's own main, which is not run, would have done so. */
    static void flushWriters(Class<?> owner, Object receiver) throws IllegalAccessException {
        for (Field field : owner.getDeclaredFields()) {
            boolean isInReach = receiver != null || Modifier.isStatic(field.getModifiers());
            if (isInReach && Flushable.class.isAssignableFrom(field.getType())) {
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

    /** An object to call a method on, where nothing says how to make one. A constructor gets what fits. */
    static Object guessObject(Class<?> owner, Object[] arguments) throws ReflectiveOperationException {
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
            throw new WrongSignature();
        }
        Class<?>[] types = simplest.getParameterTypes();
        Object[] values = new Object[types.length];
        for (int at = 0; at < types.length; at++) {
            Object zero = Types.zero(types[at]);
            values[at] = types[at] == owner.getEnclosingClass() ? guessObject(types[at], arguments) : zero;
            for (int from = arguments.length; from-- > 0; ) {
                if ((zero == null ? types[at] : zero.getClass()).isInstance(arguments[from])) {
                    values[at] = arguments[from];
                }
            }
        }
        simplest.setAccessible(true);
        return simplest.newInstance(values);
    }
}
