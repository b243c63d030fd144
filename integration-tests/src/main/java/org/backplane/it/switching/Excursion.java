package org.backplane.it.switching;

import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import org.backplane.mpi.Mpi;
import org.backplane.mpi.spi.MpiProvider;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;

/**
 * Sends any program to another provider at its first switch point, and back after some more. The system property
 * {@code excursion} names the provider; without it this does nothing.
 */
@Component(
        immediate = true,
        service = {})
public final class Excursion {
    private static final int SWITCH_POINTS = 20;

    private @Nullable Favourite favourite;

    @Activate
    public Excursion(@Reference Mpi mpi) {
        String wish = System.getProperty("excursion");
        if (wish == null) {
            return;
        }
        mpi.world();
        AtomicInteger left = new AtomicInteger(SWITCH_POINTS);
        favourite = new Favourite(wish) {
            /** Arriving anew has it asked again at the next switch point. */
            @Override
            public MpiProvider provide(Optional<Path> prefix) {
                close();
                if (left.decrementAndGet() > 0) {
                    arrive();
                }
                return super.provide(prefix);
            }
        };
    }

    @Deactivate
    void deactivate() {
        if (favourite != null) {
            favourite.close();
        }
    }
}
