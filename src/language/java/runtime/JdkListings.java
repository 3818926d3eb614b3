// The warm compiler's files. Listing the JDK's packages is half of a compile, so each list is made only once.
package gradewright;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.JavaFileObject.Kind;
import javax.tools.StandardLocation;

final class JdkListings extends ForwardingJavaFileManager<JavaFileManager> {
    private final Map<List<Object>, List<JavaFileObject>> listings = new HashMap<>();
    private final Map<JavaFileObject, String> names = new IdentityHashMap<>();

    JdkListings(JavaFileManager files) {
        super(files);
    }

    @Override
    public Iterable<JavaFileObject> list(Location place, String packageName, Set<Kind> kinds, boolean recurse)
        throws IOException {
        // A submission's files lie in these. The other places are the JDK's modules.
        if (place instanceof StandardLocation) {
            return super.list(place, packageName, kinds, recurse);
        }
        List<Object> key = Arrays.<Object>asList(place, packageName, new HashSet<>(kinds), recurse);
        if (!listings.containsKey(key)) {
            List<JavaFileObject> listing = new ArrayList<>();
            for (JavaFileObject file : super.list(place, packageName, kinds, recurse)) {
                listing.add(file);
                names.put(file, super.inferBinaryName(place, file));
            }
            listings.put(key, listing);
        }
        return listings.get(key);
    }

    @Override
    public String inferBinaryName(Location place, JavaFileObject file) {
        String name = names.get(file);
        return name != null ? name : super.inferBinaryName(place, file);
    }
}
