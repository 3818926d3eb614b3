// One warm case's System.in, System.out and System.err. Closing them leaves the descriptors open.
package gradewright;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;

final class Streams {
    private static final FileOutputStream OUT = new FileOutputStream(FileDescriptor.out);
    private static final FileOutputStream ERR = new FileOutputStream(FileDescriptor.err);

    private final Outlet out = new Outlet(OUT);
    private final Outlet err = new Outlet(ERR);

    Streams() throws IOException {
        System.setIn(new BufferedInputStream(new FileInputStream(FileDescriptor.in) {
            @Override
            public void close() {}
        }));
        System.setOut(new PrintStream(out, false, "UTF-8"));
        System.setErr(new PrintStream(err, false, "UTF-8"));
    }

    /** Sends what has been printed so far. After the last time, later prints go nowhere. */
    void send(boolean last) {
        out.send(last);
        err.send(last);
    }

    private static final class Outlet extends OutputStream {
        private final OutputStream buffer;
        private boolean ended;

        Outlet(OutputStream descriptor) {
            buffer = new BufferedOutputStream(descriptor, 32768);
        }

        @Override
        public synchronized void write(int value) throws IOException {
            if (!ended) {
                buffer.write(value);
            }
        }

        @Override
        public synchronized void write(byte[] bytes, int start, int count) throws IOException {
            if (!ended) {
                buffer.write(bytes, start, count);
            }
        }

        synchronized void send(boolean last) {
            ended |= last;
            try {
                buffer.flush();
            } catch (IOException unheard) {
                ended = true;
            }
        }
    }
}
