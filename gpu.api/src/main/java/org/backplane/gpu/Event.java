package org.backplane.gpu;

import java.time.Duration;
import org.osgi.annotation.versioning.ProviderType;

/** A point in a stream's work, made by {@link Stream#mark()}. It happens once. */
@ProviderType
public interface Event extends AutoCloseable {
    /** Whether it has happened. */
    boolean isDone();

    /** Waits until it has happened. */
    void await();

    /** Waits for both events, and returns the time from {@code start} to this one by their device's clock. */
    Duration since(Event start);

    /** Frees the event, without waiting. Closing again does nothing. */
    @Override
    void close();
}
