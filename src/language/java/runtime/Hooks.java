// What the student's compiled classes call in place of System.exit and Thread.sleep.
package gradewright;

import java.time.Duration;
import java.util.concurrent.TimeUnit;

public final class Hooks {
    public static void exit(int status) {
        Run.exit(status);
    }

    public static void exit(Runtime runtime, int status) {
        Run.exit(status);
    }

    /** Nobody watches an animation here, so a program with one thread does not wait. */
    public static void sleep(long millis) throws InterruptedException {
        if (millis <= 0 || Thread.currentThread().isInterrupted() || Thread.activeCount() > 1) {
            Thread.sleep(millis);
        }
    }

    public static void sleep(long millis, int nanos) throws InterruptedException {
        sleep(millis);
    }

    public static void sleep(Duration time) throws InterruptedException {
        sleep(Math.max(0, time.toMillis()));
    }

    public static void sleep(TimeUnit unit, long time) throws InterruptedException {
        sleep(Math.max(0, unit.toMillis(time)));
    }
}
