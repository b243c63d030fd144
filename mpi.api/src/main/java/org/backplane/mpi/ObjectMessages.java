package org.backplane.mpi;

import java.util.Optional;
import org.osgi.annotation.versioning.ProviderType;

/**
 * Messages that are strings, records or other serialisable values, of any size. Each is one ordinary message, of the
 * bytes that the {@link ObjectCodec} gives, and so keeps its order among others. Any number of threads may send and
 * receive at once.
 *
 * <p>An object that cannot be sent or taken gives an {@link MpiException} of class {@link ErrorClass#OBJECT}. A message
 * that is refused has been consumed.
 */
@ProviderType
public interface ObjectMessages extends ObjectCodec {
    /** Sends in {@link SendMode#STANDARD standard} mode. */
    default void send(Object value, int destination, int tag) {
        send(value, destination, tag, SendMode.STANDARD);
    }

    /** See {@link PointToPoint#send}. */
    void send(Object value, int destination, int tag, SendMode mode);

    /** Starts to send in {@link SendMode#STANDARD standard} mode. */
    default Request startSend(Object value, int destination, int tag) {
        return startSend(value, destination, tag, SendMode.STANDARD);
    }

    /** As {@link #send}, but returns as soon as the object has been encoded. It may then be changed. */
    Request startSend(Object value, int destination, int tag, SendMode mode);

    /** As {@link #receive(Expected, int, int)}, with {@link Expected#of}. */
    default <T> Received<T> receive(Class<T> type, int source, int tag) {
        return receive(Expected.of(type), source, tag);
    }

    /** Waits for an object. The source cannot be {@link Mpi#NO_RANK}, which has none to give. */
    <T> Received<T> receive(Expected<T> expected, int source, int tag);

    /** As {@link #tryReceive(Expected, int, int)}, with {@link Expected#of}. */
    default <T> Optional<Received<T>> tryReceive(Class<T> type, int source, int tag) {
        return tryReceive(Expected.of(type), source, tag);
    }

    /** As {@link #receive}, but empty at once if no such message has arrived, or the source is {@link Mpi#NO_RANK}. */
    <T> Optional<Received<T>> tryReceive(Expected<T> expected, int source, int tag);
}
