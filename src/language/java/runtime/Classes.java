// Loads the student's classes afresh, so that each case starts with new statics.
package gradewright;

import java.io.File;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.net.MalformedURLException;
import java.net.URL;

final class Classes extends ClassLoader {
    private final String folder;

    Classes(String folder) {
        super(Classes.class.getClassLoader());
        this.folder = folder;
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        synchronized (getClassLoadingLock(name)) {
            Class<?> loaded = findLoadedClass(name);
            if (loaded != null) {
                return loaded;
            }
            File file = new File(folder, name.replace('.', '/') + ".class");
            if (name.startsWith("java.") || !file.isFile()) {
                return super.loadClass(name, resolve);
            }
            try (RandomAccessFile open = new RandomAccessFile(file, "r")) {
                byte[] bytes = new byte[(int) open.length()];
                open.readFully(bytes);
                return defineClass(name, bytes, 0, bytes.length);
            } catch (IOException unreadable) {
                throw new ClassNotFoundException(name, unreadable);
            }
        }
    }

    /** An IDE puts data files beside the classes. Here they lie in the working folder. */
    @Override
    protected URL findResource(String name) {
        File file = new File(new File(name).getName());
        try {
            return file.isFile() ? file.toURI().toURL() : null;
        } catch (MalformedURLException unusable) {
            return null;
        }
    }
}
