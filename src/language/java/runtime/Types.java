// Questions about declared types that reading and writing values both ask.
package gradewright;

import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.lang.reflect.WildcardType;
import java.util.ArrayList;
import java.util.List;

final class Types {
    /** The class that is left of a type at run time. */
    static Class<?> raw(Type type) {
        if (type instanceof ParameterizedType) {
            return raw(((ParameterizedType) type).getRawType());
        } else if (type instanceof GenericArrayType) {
            return Array.newInstance(raw(inner(type, 0)), 0).getClass();
        } else if (type instanceof WildcardType) {
            return raw(((WildcardType) type).getUpperBounds()[0]);
        } else if (type instanceof TypeVariable) {
            return raw(((TypeVariable<?>) type).getBounds()[0]);
        }
        return (Class<?>) type;
    }

    /** What an array holds, or a type's argument at this place. Object if it does not say. */
    static Type inner(Type type, int place) {
        if (type instanceof ParameterizedType) {
            Type[] arguments = ((ParameterizedType) type).getActualTypeArguments();
            return place < arguments.length ? arguments[place] : Object.class;
        } else if (type instanceof GenericArrayType) {
            return ((GenericArrayType) type).getGenericComponentType();
        } else if (type instanceof WildcardType) {
            return inner(((WildcardType) type).getUpperBounds()[0], place);
        }
        return raw(type).isArray() ? raw(type).getComponentType() : Object.class;
    }

    /** Whether its objects are plain data: it is the student's or the course's, or it is AWT's Point. */
    static boolean hasOpenFields(Class<?> kind) {
        return kind.getClassLoader() instanceof Classes || kind.getName().equals("java.awt.Point");
    }

    /** The instance fields that the class itself declares, in order. */
    static List<Field> fields(Class<?> kind) {
        List<Field> fields = new ArrayList<>();
        for (Field field : kind.getDeclaredFields()) {
            if (!Modifier.isStatic(field.getModifiers()) && !field.isSynthetic()) {
                field.setAccessible(true);
                fields.add(field);
            }
        }
        return fields;
    }

    /** 0, false or null. */
    static Object zero(Class<?> kind) {
        return Array.get(Array.newInstance(kind, 1), 0);
    }
}
