package org.backplane.launcher;

import java.io.File;
import java.nio.file.Path;
import java.util.AbstractMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.Bundle;
import org.osgi.framework.Constants;

/**
 * Lets the built-in bundles that {@code bin/backplane} has put on the class path take their classes from there. Java
 * can start those ready linked from its cache, and all the frameworks of a JVM share them. Such a bundle is otherwise
 * like any other, and one that is updated or refreshed loads its own classes from then on.
 *
 * <p>Felix asks this map, whenever it resolves a bundle, for the loader to which that delegates.
 */
final class ClassPathBundles extends AbstractMap<Bundle, ClassLoader> {
    private static final List<String> CLASS_PATH =
            List.of(System.getProperty("java.class.path").split(File.pathSeparator));

    private final Set<Bundle> unresolved = ConcurrentHashMap.newKeySet();

    Map<String, Object> settings() {
        return Map.of(
                "felix.bootdelegation.classloaders",
                this,
                Constants.FRAMEWORK_BOOTDELEGATION,
                "org.backplane.*,org.apache.felix.scr.*,com.sun.jna,com.sun.jna.*");
    }

    /** Takes note of a built-in bundle, which may be one of these. */
    void admit(Bundle bundle, Path jar) {
        String ending = File.separator + "bundles" + File.separator + jar.getFileName();
        if (CLASS_PATH.stream().anyMatch(entry -> entry.endsWith(ending))) {
            unresolved.add(bundle);
        }
    }

    /** Ends the offer, when all have been resolved that can be. */
    void close() {
        unresolved.clear();
    }

    @Override
    public @Nullable ClassLoader get(Object bundle) {
        return unresolved.contains(bundle) ? ClassLoader.getSystemClassLoader() : null;
    }

    @Override
    public Set<Entry<Bundle, ClassLoader>> entrySet() {
        return Set.of();
    }
}
