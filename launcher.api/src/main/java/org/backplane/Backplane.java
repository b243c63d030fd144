package org.backplane;

import java.util.ServiceLoader;
import org.backplane.mpi.Mpi;
import org.jspecify.annotations.Nullable;
import org.osgi.annotation.versioning.ProviderType;

/**
 * Gives a plain program the services that a component would get with {@code @Reference}.
 *
 * <p>Any thread may call these methods, and gets the services of its own rank, also where ranks are threads of one JVM.
 * They last until the program ends, and need no closing. Each call is a look-up, so keep its result.
 *
 * <p>In a JVM that {@code backplane run} has not started, the first call starts a framework. That needs the class path
 * from {@code backplane classpath}. The framework stops when the last thread that is not a daemon has ended.
 */
public final class Backplane {
    private static volatile @Nullable Registry registry;

    private Backplane() {}

    /**
     * This rank's MPI.
     *
     * @throws IllegalStateException if no provider works, or the program has ended
     */
    public static Mpi mpi() {
        return service(Mpi.class);
    }

    /**
     * This rank's best service of a type, such as {@code Allocator}, {@code Device} or {@code Gpu}. Asking for one of
     * the last two loads the GPU providers.
     *
     * @throws IllegalStateException if there is none, with the reason
     */
    public static <S> S service(Class<S> type) {
        Registry known = registry;
        if (known == null) {
            known = ServiceLoader.load(Registry.class, Backplane.class.getClassLoader())
                    .findFirst()
                    .orElseThrow(() -> new IllegalStateException("Backplane is not running. Start the program with"
                            + " 'backplane run', or with the class path that 'backplane classpath' prints."));
            registry = known;
        }
        return known.service(type);
    }

    /** What the launcher implements. */
    @ProviderType
    public interface Registry {
        /** Does the work of {@link Backplane#service}. */
        <S> S service(Class<S> type);
    }
}
