package org.backplane.mpi.core;

import java.util.Collection;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;
import org.backplane.mpi.ErrorClass;
import org.backplane.mpi.Feature;
import org.backplane.mpi.spi.Failure;
import org.backplane.mpi.spi.MpiProvider;
import org.backplane.mpi.spi.ProgramLauncher;
import org.jspecify.annotations.Nullable;

/** A provider from the time that it appears until it goes. Its session opens on first use. */
final class Engagement {
    final Supplier<Optional<ProgramLauncher>> launcher;

    private final Features own;
    private final Collection<Features> installed;
    private final MpiProvider provider;
    private final Lock opening = new ReentrantLock();
    private volatile @Nullable Session session;
    private volatile boolean ended;

    /** {@code installed} is a live view of all the providers that a user could select. */
    Engagement(
            Features own,
            Collection<Features> installed,
            MpiProvider provider,
            Supplier<Optional<ProgramLauncher>> launcher) {
        this.launcher = launcher;
        this.own = own;
        this.installed = installed;
        this.provider = provider;
    }

    Set<Feature> features() {
        return own.all();
    }

    /** What every operation that needs a feature calls first. */
    void require(Feature feature) {
        own.require(feature, installed);
    }

    /** The session. Opening it waits for the other ranks. */
    Session session() {
        Session open = session;
        if (open == null) {
            open = open();
        }
        if (ended) {
            open.close();
            throw gone();
        }
        return open;
    }

    /** Closes the session. It does not wait for one that is opening: that one's opener closes it. */
    void end() {
        ended = true;
        Session open = session;
        if (open != null) {
            open.close();
        }
    }

    private Session open() {
        opening.lock();
        try {
            Session open = session;
            if (open == null) {
                if (ended) {
                    throw gone();
                }
                open = new Session(provider.open(this::end));
                session = open;
            }
            return open;
        } finally {
            opening.unlock();
        }
    }

    private Failure gone() {
        return new Failure(
                ErrorClass.UNAVAILABLE,
                "the provider " + own.provider()
                        + " has been stopped, or the JVM is exiting; get the Mpi service again");
    }
}
