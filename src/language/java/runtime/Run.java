// One case: the student's main method and every thread that it starts.
package gradewright;

import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;

final class Run extends ThreadGroup implements Runnable {
    /** Four times the usual, and small enough that endless recursion overflows it before the output limit. */
    private static final long STACK_BYTES = 4 << 20;
    private static final long SEND_EVERY_MILLIS = 50;
    private static final long UNWIND_MILLIS = 200;

    private static volatile Run current;

    private final Classes classes;
    private final String mainClass;
    private final String[] arguments;
    /** Null in a cold run, which keeps the JVM's own. */
    private final Streams streams;
    private volatile int status;
    private volatile boolean exited;
    private volatile boolean crashed;
    private volatile boolean spoiled;

    Run(Classes classes, String mainClass, String[] arguments, Streams streams) {
        super("main");
        this.classes = classes;
        this.mainClass = mainClass;
        this.arguments = arguments;
        this.streams = streams;
    }

    /** Runs the program until the JVM would end, and returns its exit status. */
    int finish() throws InterruptedException {
        current = this;
        Crash.prepare();
        Probe.prepare();
        if (Boolean.getBoolean("gradewright.keyboard")) {
            System.setIn(new Keyboard(System.in));
        }
        Thread main = new Thread(this, this, "main", STACK_BYTES);
        main.setContextClassLoader(classes);
        main.start();
        for (Thread alive = main; alive != null && !exited; alive = alive(false)) {
            alive.join(SEND_EVERY_MILLIS);
            if (streams != null) {
                streams.send(false);
            }
        }
        if (streams != null) {
            streams.send(true);
        }
        return status;
    }

    /** Whether the JVM is fit for another case. */
    boolean leftNothing() throws InterruptedException {
        Thread unwinding = exited ? alive(false) : null;
        if (unwinding != null) {
            unwinding.join(UNWIND_MILLIS);
        }
        return !spoiled && alive(true) == null;
    }

    private Thread alive(boolean daemonsToo) {
        Thread[] threads = new Thread[activeCount() + 16];
        for (int left = enumerate(threads); left-- > 0; ) {
            if (daemonsToo || !threads[left].isDaemon()) {
                return threads[left];
            }
        }
        return null;
    }

    static boolean hasExited() {
        return current.exited;
    }

    /** Ends the case as System.exit would. Warm, the thread unwinds with nothing left to print to. */
    static void exit(int status) {
        Run run = current;
        if (run.streams == null) {
            System.exit(status);
        }
        run.streams.send(true);
        synchronized (run) {
            if (!run.exited) {
                run.status = status;
                run.exited = true;
            }
        }
        throw new Error("exited");
    }

    @Override
    public void run() {
        try {
            Class<?> owner = Class.forName(mainClass, true, classes);
            Method main = mainOf(owner, String[].class);
            main = main != null ? main : mainOf(owner);
            if (main == null) {
                throw new NoSuchMethodException(mainClass + " needs public static void main(String[] args)");
            }
            main.setAccessible(true);
            Object receiver = null;
            if (!Modifier.isStatic(main.getModifiers())) {
                Constructor<?> constructor = owner.getDeclaredConstructor();
                constructor.setAccessible(true);
                receiver = constructor.newInstance();
            }
            main.invoke(receiver, main.getParameterCount() == 0 ? new Object[0] : new Object[] {arguments});
        } catch (InvocationTargetException thrown) {
            uncaughtException(Thread.currentThread(), thrown.getCause());
        } catch (Throwable thrown) {
            uncaughtException(Thread.currentThread(), thrown);
        }
    }

    private static Method mainOf(Class<?> owner, Class<?>... parameters) {
        try {
            return owner == null ? null : owner.getDeclaredMethod("main", parameters);
        } catch (NoSuchMethodException elsewhere) {
            return mainOf(owner.getSuperclass(), parameters);
        }
    }

    @Override
    public synchronized void uncaughtException(Thread thread, Throwable thrown) {
        if (exited || crashed) {
            return;
        }
        crashed = true;
        status = 1;
        // Such an error can strike while one of the JDK's classes is being set up, and leave it unusable.
        spoiled = thrown instanceof VirtualMachineError || thrown instanceof LinkageError;
        if (streams != null) {
            streams.send(false);
        }
        boolean isDriversFault = classes.hasLoadedOnlyDriver() && thrown instanceof Exception;
        Crash.report(isDriversFault ? new Crash.GraderFault("the exercise's Java driver", thrown) : thrown);
    }
}
