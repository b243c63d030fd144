package org.backplane.mpi.core;

import java.util.function.Function;
import java.util.function.Supplier;
import org.backplane.mpi.AnyCommunicator;
import org.backplane.mpi.Duplication;
import org.backplane.mpi.MpiException;
import org.backplane.mpi.spi.Context;
import org.backplane.mpi.spi.Failure;
import org.backplane.mpi.spi.Forthcoming;
import org.jspecify.annotations.Nullable;

/**
 * A non-blocking duplication.
 *
 * @param <C> the kind of communicator
 */
final class CoreDuplication<C extends AnyCommunicator> extends CoreRequest implements Duplication<C> {
    private final Supplier<Context> context;
    private final Function<Link, C> handle;
    private @Nullable C made;

    CoreDuplication(AbstractCommunicator owner, Forthcoming forthcoming, Function<Link, C> handle) {
        super(owner, forthcoming.transfer(), null, false);
        this.context = forthcoming.context();
        this.handle = handle;
        standFor("startDuplicate");
        owner.consumer.untakenDuplicates.add(this);
    }

    @Override
    public C communicator() {
        await();
        return take();
    }

    /** Makes a duplicate that is ready one of its consumer's communicators, so that it is released with them. */
    void takeIfReady() {
        try {
            test().ifPresent(status -> take());
        } catch (MpiException failed) {
            // Then there is no communicator, or no provider to free it.
        }
    }

    private synchronized C take() {
        if (made == null) {
            // The original may be closed by now, but the provider must not be.
            try (Lane keptOpen = owner.consumer.home().enter(Link.ORDINARY)) {
                made = handle.apply(session.link(context.get()));
                owner.consumer.untakenDuplicates.remove(this);
            } catch (Failure failure) {
                throw owner.failed("communicator", failure);
            }
        }
        return made;
    }
}
