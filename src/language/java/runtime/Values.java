// Fits a driver's values to the types that a student's function declares.
package gradewright;

import java.lang.reflect.Array;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.List;

final class Values {
    static final class Either {
        final Object[] values;

        Either(Object[] values) {
            this.values = values;
        }
    }

    /** The value itself if it is a {@code type}, else a copy that is, else null. */
    static Object convert(Object value, Type type) {
        if (value instanceof Either) {
            for (Object choice : ((Either) value).values) {
                Object converted = convert(choice, type);
                if (converted != null) {
                    return converted;
                }
            }
            return null;
        }
        if (type instanceof ParameterizedType) {
            ParameterizedType generic = (ParameterizedType) type;
            boolean isList = ((Class<?>) generic.getRawType()).isAssignableFrom(ArrayList.class);
            return isList ? items(value, generic.getActualTypeArguments()[0]) : null;
        }
        Class<?> wanted = type instanceof Class ? (Class<?>) type : Object.class;
        if (value == null || wanted.isInstance(value)) {
            return value;
        }
        if (!wanted.isArray()) {
            return scalar(value, wanted);
        }
        List<Object> items = items(value, wanted.getComponentType());
        if (items == null) {
            return null;
        }
        Object array = Array.newInstance(wanted.getComponentType(), items.size());
        for (int at = 0; at < items.size(); at++) {
            Array.set(array, at, items.get(at));
        }
        return array;
    }

    private static Object scalar(Object value, Class<?> wanted) {
        boolean isWhole = value instanceof Integer || value instanceof Long || value instanceof Short;
        if (isWhole && (wanted == int.class || wanted == Integer.class)) {
            return value instanceof Integer ? value : (Object) ((Number) value).intValue();
        } else if (isWhole && (wanted == long.class || wanted == Long.class)) {
            return ((Number) value).longValue();
        } else if (value instanceof Number && (wanted == double.class || wanted == Double.class)) {
            return ((Number) value).doubleValue();
        } else if (value instanceof Boolean && wanted == boolean.class) {
            return value;
        } else if (value instanceof Character && (wanted == char.class || wanted == String.class)) {
            return wanted == char.class ? value : value.toString();
        } else if (value instanceof String && (wanted == char.class || wanted == Character.class)) {
            return ((String) value).isEmpty() ? null : (Object) ((String) value).charAt(0);
        } else if (value instanceof char[] && wanted == StringBuilder.class) {
            return new StringBuilder().append((char[]) value);
        }
        return null;
    }

    private static List<Object> items(Object value, Type itemType) {
        Object array = value instanceof List ? ((List<?>) value).toArray()
            : value instanceof StringBuilder ? value.toString().toCharArray() : value;
        if (array == null || !array.getClass().isArray()) {
            return null;
        }
        List<Object> items = new ArrayList<>();
        for (int at = 0; at < Array.getLength(array); at++) {
            Object item = convert(Array.get(array, at), itemType);
            if (item == null) {
                return null;
            }
            items.add(item);
        }
        return items;
    }

    /** Shows in the driver's array what the function did to its copy. */
    static void copyBack(Object copy, Object original) {
        if (copy != original && original.getClass().isArray()) {
            Object changed = convert(copy, original.getClass());
            if (changed == null) {
                throw new Owner.WrongSignature();
            }
            int length = Math.min(Array.getLength(changed), Array.getLength(original));
            System.arraycopy(changed, 0, original, 0, length);
        }
    }
}
