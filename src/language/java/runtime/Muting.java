// Throws away what is printed until it is told otherwise, also through a writer that holds System.out.
package gradewright;

import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;

final class Muting extends OutputStream {
    private final PrintStream real = System.out;
    private volatile boolean isOpen;

    Muting() throws IOException {
        System.setOut(new PrintStream(this, false, "UTF-8"));
    }

    void letThrough(boolean isOpen) {
        this.isOpen = isOpen;
    }

    /** Gives System.out back. A writer that was made meanwhile stays as it is. */
    void end() {
        System.setOut(real);
    }

    @Override
    public void write(int value) {
        write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int start, int count) {
        if (isOpen) {
            real.write(bytes, start, count);
        }
    }
}
