package org.backplane.mpi;

import org.backplane.memory.Span;
import org.osgi.annotation.versioning.ProviderType;

/** A message that has been {@linkplain PointToPoint#match matched}. It is received once, or closed. */
@ProviderType
public interface Message extends AutoCloseable {
    /** Describes the message, counted in the type that was given to match it. */
    Status status();

    /**
     * Receives the message into the start of {@code data}.
     *
     * @throws MpiException of class {@link ErrorClass#COUNT} if the span is too short, and the message then stays; or
     *     of class {@link ErrorClass#REQUEST} if it has been received or closed
     */
    Status receive(Span<?> data);

    /** As {@link #receive}, but returns at once. */
    Request startReceive(Span<?> data);

    /** Discards the message, unless it has been received. That lets its sender go on, and never waits for it. */
    @Override
    void close();
}
