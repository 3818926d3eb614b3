// Reads the words that contract/wire.rs describes, and makes objects of the student's types from them.
package gradewright;

import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Type;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.util.AbstractMap;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringTokenizer;
import java.util.TreeMap;
import java.util.TreeSet;

final class Request {
    /** What stands in for a declared interface: the first of these that implements it. */
    private static final Class<?>[] LISTS =
        {ArrayList.class, LinkedList.class, LinkedHashSet.class, TreeSet.class};
    private static final Class<?>[] MAPS = {LinkedHashMap.class, TreeMap.class};

    /** The next value, as null, a Boolean, a BigInteger, a Double, a String, a List or a Map. */
    static Object read(StringTokenizer words) {
        String word = words.nextToken();
        String rest = word.substring(1);
        switch (word.charAt(0)) {
            case 'n':
                return null;
            case 'b':
                return rest.equals("1");
            case 'i':
                return new BigInteger(rest);
            case 'r':
                return Double.valueOf(rest.replace("inf", "Infinity"));
            case 't':
                byte[] bytes = new byte[rest.length() / 2];
                for (int at = 0; at < bytes.length; at++) {
                    bytes[at] = (byte) Integer.parseInt(rest.substring(2 * at, 2 * at + 2), 16);
                }
                return new String(bytes, StandardCharsets.UTF_8);
            case 'm':
                Map<Object, Object> entries = new LinkedHashMap<>();
                for (int left = Integer.parseInt(rest); left > 0; left--) {
                    entries.put(read(words), read(words));
                }
                return entries;
            default:
                List<Object> items = new ArrayList<>();
                for (int left = Integer.parseInt(rest); left > 0; left--) {
                    items.add(read(words));
                }
                return items;
        }
    }

    /** A new object of this type. The value has its shape already: a char is its code, an enum its place. */
    static Object build(Object value, Type type) throws ReflectiveOperationException {
        Class<?> kind = Types.raw(type);
        if (kind == Optional.class) {
            return Optional.ofNullable(build(value, Types.inner(type, 0)));
        } else if (value == null) {
            return Types.zero(kind);
        } else if (value instanceof BigInteger) {
            return whole((BigInteger) value, kind);
        } else if (value instanceof Double) {
            return real((Double) value, kind);
        } else if (value instanceof String) {
            // Students compare text with ==, which works for the literals of their own demos.
            String text = ((String) value).intern();
            return kind.isInstance(text) ? text : kind.getConstructor(String.class).newInstance(text);
        } else if (value instanceof List) {
            return list((List<?>) value, type);
        } else if (value instanceof Map) {
            Map<Object, Object> map = empty(kind, MAPS);
            for (Map.Entry<?, ?> entry : ((Map<?, ?>) value).entrySet()) {
                Object key = build(entry.getKey(), Types.inner(type, 0));
                map.put(key, build(entry.getValue(), Types.inner(type, 1)));
            }
            return map;
        }
        return value;
    }

    private static Object whole(BigInteger number, Class<?> kind) {
        if (kind.isEnum()) {
            return kind.getEnumConstants()[number.intValue()];
        } else if (kind == char.class || kind == Character.class) {
            return (char) fitting(number, Character.SIZE + 1);
        } else if (kind == byte.class || kind == Byte.class) {
            return (byte) fitting(number, Byte.SIZE);
        } else if (kind == short.class || kind == Short.class) {
            return (short) fitting(number, Short.SIZE);
        } else if (kind == int.class || kind == Integer.class) {
            return (int) fitting(number, Integer.SIZE);
        } else if (kind == long.class || kind == Long.class) {
            return fitting(number, Long.SIZE);
        } else if (kind == BigInteger.class || number.bitLength() >= Long.SIZE) {
            return number;
        }
        return number.bitLength() < Integer.SIZE ? (Object) number.intValue() : (Object) number.longValue();
    }

    private static long fitting(BigInteger number, int bits) {
        if (number.bitLength() >= bits) {
            throw new Owner.WrongSignature();
        }
        return number.longValue();
    }

    private static Object real(Double number, Class<?> kind) {
        if (kind == float.class || kind == Float.class) {
            return number.floatValue();
        }
        return kind == BigDecimal.class ? BigDecimal.valueOf(number) : number;
    }

    private static Object list(List<?> items, Type type) throws ReflectiveOperationException {
        Class<?> kind = Types.raw(type);
        Type first = Types.inner(type, 0);
        if (kind.isArray()) {
            Object array = Array.newInstance(kind.getComponentType(), items.size());
            for (int at = 0; at < items.size(); at++) {
                Array.set(array, at, build(items.get(at), first));
            }
            return array;
        } else if (Map.Entry.class.isAssignableFrom(kind)) {
            Object second = build(items.get(1), Types.inner(type, 1));
            return new AbstractMap.SimpleEntry<>(build(items.get(0), first), second);
        } else if (Types.hasOpenFields(kind) && !Collection.class.isAssignableFrom(kind)) {
            return object(items, kind);
        }
        Collection<Object> collection = empty(kind, LISTS);
        for (Object item : items) {
            collection.add(build(item, first));
        }
        return collection;
    }

    @SuppressWarnings("unchecked")
    private static <T> T empty(Class<?> declared, Class<?>[] usual) throws ReflectiveOperationException {
        for (Class<?> kind : usual) {
            if (declared.isAssignableFrom(kind)) {
                return (T) kind.getConstructor().newInstance();
            }
        }
        return (T) declared.getConstructor().newInstance();
    }

    private static Object object(List<?> values, Class<?> kind) throws ReflectiveOperationException {
        List<Field> fields = Types.fields(kind);
        Class<?>[] types = new Class<?>[fields.size()];
        Object[] built = new Object[fields.size()];
        for (int at = 0; at < types.length; at++) {
            types[at] = fields.get(at).getType();
            built[at] = build(values.get(at), fields.get(at).getGenericType());
        }
        if (kind.getSuperclass().getName().equals("java.lang.Record")) {
            Constructor<?> canonical = kind.getDeclaredConstructor(types);
            canonical.setAccessible(true);
            return canonical.newInstance(built);
        }
        // A class's constructors may take its fields in any order, or not at all, so none of them is run.
        Field unsafe = Class.forName("sun.misc.Unsafe").getDeclaredField("theUnsafe");
        unsafe.setAccessible(true);
        Method allocate = unsafe.getType().getMethod("allocateInstance", Class.class);
        Object object = allocate.invoke(unsafe.get(null), kind);
        for (int at = 0; at < types.length; at++) {
            fields.get(at).set(object, built[at]);
        }
        return object;
    }
}
