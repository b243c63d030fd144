package org.backplane.mpi;

import org.backplane.memory.Span;
import org.osgi.annotation.versioning.ProviderType;

/**
 * A communicator's verbs in the form that returns at once. Each takes the arguments of its blocking namesake.
 *
 * <p>Until the operation completes, a span that it reads must not be changed, and one that it writes must not be used.
 * Its memory stays alive meanwhile, even if it is closed or dropped. Any kind of span will do, arrays too.
 *
 * @param <R> what stands for the operation
 */
@ProviderType
public interface Operations<R extends Request> {
    /** See {@link PointToPoint#send(Span, int, int)}. */
    default R send(Span<?> data, int destination, int tag) {
        return send(data, destination, tag, SendMode.STANDARD);
    }

    /** See {@link PointToPoint#send(Span, int, int, SendMode)}. */
    R send(Span<?> data, int destination, int tag, SendMode mode);

    /** See {@link PointToPoint#receive}. */
    R receive(Span<?> data, int source, int tag);
}
