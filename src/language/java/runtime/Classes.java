// Loads the student's classes afresh, so that each case starts with new statics.
package gradewright;

import java.io.File;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;

final class Classes extends URLClassLoader {
    private final String folder;
    private volatile boolean hasLoadedDriver;
    private volatile boolean hasLoadedOther;

    /** The class path is the folder of classes, and then the course's jars. */
    Classes(String classPath) throws MalformedURLException {
        super(new URL[0], Classes.class.getClassLoader());
        String[] places = classPath.split(File.pathSeparator);
        folder = places[0];
        for (int at = 1; at < places.length; at++) {
            addURL(new File(places[at]).toURI().toURL());
        }
    }

    /** If so, nothing of the student's can have caused a failure. */
    boolean hasLoadedOnlyDriver() {
        return hasLoadedDriver && !hasLoadedOther;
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
            boolean isDriver = name.startsWith("gradewright.driver.") || name.contains("GradewrightDriver");
            hasLoadedDriver |= isDriver;
            hasLoadedOther |= !isDriver;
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
    public URL findResource(String name) {
        File file = new File(new File(name).getName());
        try {
            return file.isFile() ? file.toURI().toURL() : super.findResource(name);
        } catch (MalformedURLException unusable) {
            return null;
        }
    }
}
