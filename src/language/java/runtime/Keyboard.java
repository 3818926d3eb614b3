// Standard input as a terminal gives it, a line at a time, so that a second Scanner still finds its line.
package gradewright;

import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;

final class Keyboard extends FilterInputStream {
    Keyboard(InputStream typed) {
        super(typed);
    }

    @Override
    public int read(byte[] bytes, int start, int most) throws IOException {
        int count = 0;
        while (count < most) {
            int next = in.read();
            if (next < 0) {
                return count == 0 ? -1 : count;
            }
            bytes[start + count++] = (byte) next;
            if (next == '\n') {
                break;
            }
        }
        return count;
    }

    /** Readers read ahead for as long as more is available. */
    @Override
    public int available() {
        return 0;
    }
}
