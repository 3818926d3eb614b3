// Makes the one call that the request asks for, and writes the reply. contract/binding.rs describes both.
package gradewright;

import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.StringTokenizer;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.function.Function;

public final class Harness implements Function<Integer, Object> {
    /** A parameter or a field, and what goes into it. */
    private final class Slot {
        final String target;
        final String name;
        final String owner;
        final String written;
        final Object given;
        final Slot sameAs;
        final boolean isReadBack;
        Type type;
        Object value;

        Slot(List<?> described) {
            target = (String) described.get(0);
            name = (String) described.get(1);
            owner = (String) described.get(2);
            written = (String) described.get(3);
            given = described.get(4);
            sameAs = described.get(6) == null ? null : slots.get(((Number) described.get(6)).intValue());
            isReadBack = (Boolean) described.get(7);
        }

        /** Its value: the same object each time, unless a demo has changed that. */
        Object value(Type declared) throws ReflectiveOperationException {
            type = declared;
            Slot first = sameAs == null ? this : sameAs;
            Object made = Types.raw(type).isInstance(first.value) ? first.value : value;
            Object fresh = Request.build(given, type);
            value = made != null && (!isState() || words(made).equals(words(fresh))) ? made : fresh;
            if (first.value == null || first.value == made) {
                first.value = value;
            }
            return value;
        }

        private String words(Object object) throws IllegalAccessException {
            return new Reply().value(object, type).toString();
        }

        boolean isState() {
            return target.equals("global") || target.equals("field");
        }

        Field field() throws ClassNotFoundException {
            return Owner.field(owner.isEmpty() ? Owner.load() : Owner.load(owner), name);
        }
    }

    private final List<Slot> slots = new ArrayList<>();
    private Object receiver;

    /** Arguments: the request's file, the reply's, and then the fields to read back. */
    public static void main(String[] arguments) throws Throwable {
        try {
            String reply;
            try {
                reply = new Harness().answer(arguments);
            } catch (Owner.WrongSignature unreachable) {
                reply = "mismatch";
            }
            // Warm, a function can catch what System.exit throws, and go on.
            if (!Run.hasExited()) {
                try (OutputStream file = new FileOutputStream(arguments[1])) {
                    file.write(reply.getBytes(StandardCharsets.US_ASCII));
                }
            }
        } catch (InvocationTargetException | ExecutionException thrown) {
            throw thrown.getCause();
        } catch (IOException | ReflectiveOperationException | RuntimeException failure) {
            boolean isStudents = Crash.passesThroughStudent(failure);
            throw isStudents ? failure : new Crash.GraderFault("the Java harness", failure);
        }
    }

    /** Called by the code that state.rs puts in the place of a demo's value. */
    @Override
    public Object apply(Integer index) {
        try {
            return slots.get(index).value(slots.get(index).field().getGenericType());
        } catch (ReflectiveOperationException | RuntimeException failure) {
            throw new Crash.GraderFault("the Java harness", failure);
        }
    }

    private String answer(String[] arguments)
            throws IOException, ReflectiveOperationException, InterruptedException, ExecutionException {
        List<?> request = (List<?>) Request.read(new StringTokenizer(read(arguments[0])));
        for (Object described : (List<?>) request.get(1)) {
            slots.add(new Slot((List<?>) described));
        }
        System.getProperties().put("gradewright.state", this);

        Muting muting = new Muting();
        Class<?> owner = Owner.load();
        Class.forName(owner.getName(), true, owner.getClassLoader());
        setState("global");
        Method method = choose(Owner.methods(owner), slotsOf("parameter"), 0);
        if (!slotsOf("constructor").isEmpty()) {
            receiver = construct(owner);
        } else if (!Modifier.isStatic(method.getModifiers())) {
            receiver = Owner.guessObject(owner, new Object[0]);
        }
        setState("global");
        setState("field");
        Object[] passed = values(method, slotsOf("parameter"));
        Owner.flushWriters(owner, receiver);

        muting.letThrough((Boolean) request.get(0));
        Object returned = method.invoke(receiver, passed);
        Type type = method.getGenericReturnType();
        if (returned instanceof Future) {
            returned = ((Future<?>) returned).get();
            type = Types.inner(type, 0);
        }
        Reply reply = new Reply().word("returned").word(type == void.class ? "l0" : "l1");
        if (type != void.class) {
            reply.value(returned, type);
        }
        Owner.flushWriters(owner, receiver);
        System.out.flush();

        readBack(reply);
        reply.word("l" + (arguments.length - 2));
        for (int at = 2; at < arguments.length; at++) {
            Field field = Owner.field(owner, arguments[at]);
            reply.value(field.get(receiver), field.getGenericType());
        }
        return reply.toString();
    }

    private static String read(String path) throws IOException {
        try (RandomAccessFile file = new RandomAccessFile(path, "r")) {
            byte[] bytes = new byte[(int) file.length()];
            file.readFully(bytes);
            return new String(bytes, StandardCharsets.US_ASCII);
        }
    }

    private List<Slot> slotsOf(String target) {
        List<Slot> found = new ArrayList<>();
        for (Slot slot : slots) {
            if (slot.target.equals(target)) {
                found.add(slot);
            }
        }
        return found;
    }

    private void setState(String target) throws ReflectiveOperationException {
        for (Slot slot : slotsOf(target)) {
            Field field = slot.field();
            if (receiver == null && !Modifier.isStatic(field.getModifiers())) {
                throw new Owner.WrongSignature();
            }
            // Reading it runs its class's initialisers, which may use the value.
            Object held = field.get(receiver);
            Object value = slot.value(field.getGenericType());
            try {
                field.set(receiver, value);
            } catch (IllegalAccessException constant) {
                // An interface's field is final without saying so, and has taken its value from `apply`.
                if (!slot.words(value).equals(slot.words(held))) {
                    throw new Owner.WrongSignature();
                }
            }
        }
    }

    private Object construct(Class<?> owner) throws ReflectiveOperationException {
        if (Modifier.isAbstract(owner.getModifiers()) || owner.isEnum()) {
            return Owner.guessObject(owner, new Object[0]);
        }
        // The constructor of an inner class also takes an object of the class around it.
        boolean isInner = owner.isMemberClass() && !Modifier.isStatic(owner.getModifiers());
        List<Slot> given = slotsOf("constructor");
        Constructor<?> constructor = choose(owner.getDeclaredConstructors(), given, isInner ? 1 : 0);
        Object[] values = values(constructor, given);
        if (isInner) {
            values[0] = Owner.guessObject(owner.getEnclosingClass(), new Object[0]);
        }
        return constructor.newInstance(values);
    }

    /** The overload whose parameters, after the `hidden` first ones, have the most of the slots' types. */
    private static <T extends Executable> T choose(T[] overloads, List<Slot> slots, int hidden) {
        T chosen = null;
        int best = -1;
        for (T overload : overloads) {
            Class<?>[] types = overload.getParameterTypes();
            if (types.length != hidden + slots.size() || overload.isSynthetic()) {
                continue;
            }
            int alike = 0;
            for (int at = 0; at < slots.size(); at++) {
                alike += types[hidden + at].getSimpleName().equals(simpleName(slots.get(at).written)) ? 1 : 0;
            }
            if (alike > best) {
                chosen = overload;
                best = alike;
            }
        }
        if (chosen == null) {
            throw new Owner.WrongSignature();
        }
        chosen.setAccessible(true);
        return chosen;
    }

    /** {@code java.util.List<String>...} is {@code List[]}. */
    private static String simpleName(String written) {
        String name = written.replace("...", "[]").replace(" ", "");
        if (name.contains("<")) {
            name = name.substring(0, name.indexOf('<')) + name.substring(name.lastIndexOf('>') + 1);
        }
        return name.substring(name.lastIndexOf('.') + 1);
    }

    /** The slots' values, as the last of its arguments. */
    private static Object[] values(Executable called, List<Slot> slots) throws ReflectiveOperationException {
        Type[] types = called.getGenericParameterTypes();
        Object[] values = new Object[called.getParameterCount()];
        for (int left = slots.size(); left > 0; left--) {
            values[values.length - left] = slots.get(slots.size() - left).value(types[types.length - left]);
        }
        return values;
    }

    private void readBack(Reply reply) throws ReflectiveOperationException {
        reply.word("l" + slots.size());
        for (Slot slot : slots) {
            if (!slot.isReadBack || slot.type == null) {
                reply.word("n");
            } else {
                reply.value(slot.isState() ? slot.field().get(receiver) : slot.value, slot.type);
            }
        }
    }
}
