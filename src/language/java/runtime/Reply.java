// Writes objects as the words that contract/wire.rs describes, in the shapes of their declared types.
package gradewright;

import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.BaseStream;

final class Reply {
    private static final int DEEPEST = 300;

    /** A value holds itself. */
    private static final class Endless extends RuntimeException {}

    private final StringBuilder words = new StringBuilder();
    /** What the value that is being written lies inside. */
    private final Set<Object> around = Collections.newSetFromMap(new IdentityHashMap<>());
    private int objectsAround;

    Reply word(String word) {
        words.append(word).append(' ');
        return this;
    }

    /** Writes the value or, if it has no end, only the name of its class. */
    Reply value(Object value, Type type) throws IllegalAccessException {
        int start = words.length();
        try {
            whole(value, type);
        } catch (Endless endless) {
            words.setLength(start);
            text('o', value.getClass().getSimpleName());
        }
        return this;
    }

    @Override
    public String toString() {
        return words.toString();
    }

    private void whole(Object value, Type type) throws IllegalAccessException {
        Class<?> declared = Types.raw(type);
        if (value == null) {
            word("n");
        } else if (value instanceof Boolean) {
            word((Boolean) value ? "b1" : "b0");
        } else if (value instanceof Character && (declared == char.class || declared == Character.class)) {
            word("i" + (int) (Character) value);
        } else if (value instanceof Enum && declared.isEnum()) {
            word("i" + ((Enum<?>) value).ordinal());
        } else if (value instanceof Enum) {
            text('t', ((Enum<?>) value).name());
        } else if (value instanceof Character || value instanceof CharSequence) {
            text('t', value.toString());
        } else if (value instanceof Number && !Types.hasOpenFields(value.getClass())) {
            boolean isReal = value instanceof Double || value instanceof Float || value instanceof BigDecimal;
            word((isReal ? "r" : "i") + value);
        } else if (value instanceof Optional) {
            whole(((Optional<?>) value).orElse(null), Types.inner(type, 0));
        } else if (around.size() > DEEPEST || !around.add(value)) {
            throw new Endless();
        } else {
            try {
                container(value, type);
            } finally {
                around.remove(value);
            }
        }
    }

    private void container(Object value, Type type) throws IllegalAccessException {
        List<?> items = items(value);
        if (items != null) {
            word((value instanceof Set ? "s" : "l") + items.size());
            for (Object item : items) {
                whole(item, Types.inner(type, 0));
            }
        } else if (value instanceof Map) {
            word("m" + ((Map<?, ?>) value).size());
            for (Map.Entry<?, ?> entry : ((Map<?, ?>) value).entrySet()) {
                entry(entry, type);
            }
        } else if (value instanceof Map.Entry) {
            word("l2").entry((Map.Entry<?, ?>) value, type);
        } else if (Types.hasOpenFields(value.getClass())) {
            object(value, Types.raw(type));
        } else {
            text('o', value.getClass().getSimpleName());
        }
    }

    /** Null unless it is some kind of list. */
    private static List<?> items(Object value) {
        List<Object> items = new ArrayList<>();
        if (value.getClass().isArray()) {
            for (int at = 0; at < Array.getLength(value); at++) {
                items.add(Array.get(value, at));
            }
            return items;
        }
        Object source = value instanceof Collection ? ((Collection<?>) value).iterator()
            : value instanceof BaseStream ? ((BaseStream<?, ?>) value).iterator() : value;
        if (!(source instanceof Iterator)) {
            return null;
        }
        for (Iterator<?> iterator = (Iterator<?>) source; iterator.hasNext(); ) {
            items.add(iterator.next());
        }
        return items;
    }

    private void entry(Map.Entry<?, ?> entry, Type type) throws IllegalAccessException {
        whole(entry.getKey(), Types.inner(type, 0));
        whole(entry.getValue(), Types.inner(type, 1));
    }

    /** A list of its fields where its class is declared, and a map of them where it is not. */
    private void object(Object value, Class<?> declared) throws IllegalAccessException {
        boolean isDeclared = Types.hasOpenFields(declared) && !Modifier.isAbstract(declared.getModifiers());
        List<Field> fields = Types.fields(isDeclared ? declared : value.getClass());
        word((isDeclared ? "l" : "m") + fields.size());
        objectsAround++;
        try {
            for (Field field : fields) {
                if (!isDeclared) {
                    text('t', field.getName());
                }
                Type type = isDeclared ? field.getGenericType() : Object.class;
                // A cell that knows its neighbours still has a row and a column.
                if (objectsAround == 1) {
                    value(field.get(value), type);
                } else {
                    whole(field.get(value), type);
                }
            }
        } finally {
            objectsAround--;
        }
    }

    private void text(char kind, String text) {
        words.append(kind);
        for (byte unit : text.getBytes(StandardCharsets.UTF_8)) {
            words.append(Character.forDigit(unit >> 4 & 15, 16)).append(Character.forDigit(unit & 15, 16));
        }
        words.append(' ');
    }
}
