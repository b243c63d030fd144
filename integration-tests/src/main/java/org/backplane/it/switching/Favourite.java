package org.backplane.it.switching;

import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.backplane.mpi.ErrorClass;
import org.backplane.mpi.Mpi;
import org.backplane.mpi.spi.Failure;
import org.backplane.mpi.spi.MpiCandidate;
import org.backplane.mpi.spi.MpiProvider;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.BundleContext;
import org.osgi.framework.Constants;
import org.osgi.framework.FrameworkUtil;
import org.osgi.framework.InvalidSyntaxException;
import org.osgi.framework.ServiceRegistration;

/** Stands for a provider bundle with the highest ranking, until it is closed. It lends another's library. */
class Favourite implements MpiCandidate, AutoCloseable {
    private final BundleContext context =
            FrameworkUtil.getBundle(Favourite.class).getBundleContext();
    private final String name;
    private final Optional<Path> folder;
    private @Nullable ServiceRegistration<MpiCandidate> registration;

    /** Takes {@code NAME} or {@code NAME:FOLDER}. */
    Favourite(String wish) {
        String[] parts = wish.split(":", 2);
        this.name = parts[0];
        this.folder = Stream.of(parts).skip(1).map(Path::of).findFirst();
        arrive();
    }

    final void arrive() {
        registration = context.registerService(
                MpiCandidate.class,
                this,
                FrameworkUtil.asDictionary(Map.of(Mpi.PROVIDER, name, Constants.SERVICE_RANKING, Integer.MAX_VALUE)));
    }

    @Override
    public boolean load() {
        return true;
    }

    @Override
    public MpiProvider provide(Optional<Path> prefix) {
        try {
            return context
                    .getServiceReferences(MpiCandidate.class, "(&(mpi.provider=" + name + ")(mpi.features=native))")
                    .stream()
                    .map(context::getService)
                    .findFirst()
                    .orElseThrow(() -> new Failure(ErrorClass.UNAVAILABLE, "its library is missing"))
                    .provide(folder);
        } catch (InvalidSyntaxException e) {
            throw new IllegalArgumentException(name, e);
        }
    }

    @Override
    public final void close() {
        if (registration != null) {
            registration.unregister();
            registration = null;
        }
    }
}
