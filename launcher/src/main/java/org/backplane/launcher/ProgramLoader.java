package org.backplane.launcher;

import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.security.CodeSigner;
import java.security.CodeSource;
import java.util.List;
import java.util.Optional;
import org.apache.commons.io.function.Uncheck;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.Bundle;

/**
 * One rank's copy of a plain program. The JDK, Backplane's APIs and the adapter come before the program's class path,
 * and the libraries that the command happens to use come after it.
 */
final class ProgramLoader extends URLClassLoader {
    private final Container container;
    private final Optional<Bundle> adapter;
    private final boolean embedded = RankStreams.rank().isPresent();
    private volatile boolean usesAdapter;

    static {
        registerAsParallelCapable();
    }

    ProgramLoader(List<Path> classPath, Container container, Adapter api) {
        super(
                classPath.stream()
                        .map(entry -> Uncheck.get(entry.toUri()::toURL))
                        .toArray(URL[]::new),
                ProgramLoader.class.getClassLoader());
        this.container = container;
        this.adapter = api.in(container);
    }

    Container container() {
        return container;
    }

    /** Whether the program has asked for a class of package {@code mpi}. */
    boolean usesAdapter() {
        return usesAdapter;
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        synchronized (getClassLoadingLock(name)) {
            Class<?> found = findLoadedClass(name);
            if (found == null) {
                found = provided(name);
            }
            try {
                return found != null ? found : findClass(name);
            } catch (ClassNotFoundException notTheProgramsOwn) {
                return getParent().loadClass(name);
            }
        }
    }

    @Override
    public @Nullable URL getResource(String name) {
        URL own = findResource(name);
        return own != null ? own : super.getResource(name);
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
        String file = name.replace('.', '/') + ".class";
        URL location = embedded ? findResource(file) : null;
        if (location != null) {
            try (InputStream stream = location.openStream()) {
                Optional<byte[]> woven = ExitWeaver.weave(stream.readAllBytes());
                if (woven.isPresent()) {
                    return defineClass(name, woven.get(), 0, woven.get().length, sourceOf(location));
                }
            } catch (IOException e) {
                throw new ClassNotFoundException(name, e);
            }
        }
        return super.findClass(name);
    }

    private CodeSource sourceOf(URL location) {
        for (URL entry : getURLs()) {
            if (location.toString().contains(entry.toString())) {
                return new CodeSource(entry, (CodeSigner[]) null);
            }
        }
        return new CodeSource(location, (CodeSigner[]) null);
    }

    private @Nullable Class<?> provided(String name) {
        try {
            if ((name.startsWith("mpi.") || name.startsWith("mpjbuf.")) && adapter.isPresent()) {
                usesAdapter = true;
                return adapter.get().loadClass(name);
            }
            boolean ours = name.startsWith("org.backplane.") || name.startsWith("org.osgi.");
            return (ours ? getParent() : getPlatformClassLoader()).loadClass(name);
        } catch (ClassNotFoundException e) {
            return null;
        }
    }
}
