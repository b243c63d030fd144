package org.backplane.benchmarks.job;

import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import org.osgi.framework.FrameworkUtil;

/** Gives one contender its own copy of the timed classes, and so its own call sites and compiler profiles. */
final class ContenderLoader extends ClassLoader {
    private static final String PACKAGE = "org.backplane.benchmarks.loops.";

    private final Contender contender;

    ContenderLoader(Contender contender, ClassLoader parent) {
        super(contender.toString(), parent);
        this.contender = contender;
    }

    Loops newLoops(Rig rig) throws ReflectiveOperationException {
        return loadClass(PACKAGE + contender.loops(rig.measured().operation()))
                .asSubclass(Loops.class)
                .getConstructor(Rig.class)
                .newInstance(rig);
    }

    @Override
    protected synchronized Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        if (name.startsWith("mpi.") && contender.adapter().isPresent()) {
            return Arrays.stream(FrameworkUtil.getBundle(ContenderLoader.class)
                            .getBundleContext()
                            .getBundles())
                    .filter(bundle -> contender.adapter().get().equals(bundle.getSymbolicName()))
                    .findFirst()
                    .orElseThrow(() -> new ClassNotFoundException(name))
                    .loadClass(name);
        }
        if (!name.startsWith(PACKAGE)) {
            return super.loadClass(name, resolve);
        }
        Class<?> loaded = findLoadedClass(name);
        if (loaded != null) {
            return loaded;
        }
        try (InputStream in = getParent().getResourceAsStream(name.replace('.', '/') + ".class")) {
            if (in == null) {
                throw new ClassNotFoundException(name);
            }
            byte[] code = in.readAllBytes();
            return defineClass(name, code, 0, code.length);
        } catch (IOException e) {
            throw new ClassNotFoundException(name, e);
        }
    }
}
