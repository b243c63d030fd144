package org.backplane.mpi;

import java.util.Optional;
import org.backplane.memory.ElementType;
import org.backplane.memory.Span;
import org.osgi.annotation.versioning.ProviderType;

/**
 * Blocking messages between two ranks (chapter 3).
 *
 * <p>A peer is a rank of the communicator (of the remote group, on an {@link Intercommunicator}) or
 * {@link Mpi#NO_RANK}. A source may also be {@link Mpi#ANY_SOURCE}, and the tag that is looked for {@link Mpi#ANY_TAG}.
 * Messages from one sender that match one receive arrive in the order in which they were sent.
 *
 * <p>These calls cannot be interrupted. To give up on a peer, wait on a {@link Request} instead.
 */
@ProviderType
public interface PointToPoint {
    /** Sends in {@link SendMode#STANDARD standard} mode. */
    default void send(Span<?> data, int destination, int tag) {
        send(data, destination, tag, SendMode.STANDARD);
    }

    /** Sends every element of {@code data}. */
    void send(Span<?> data, int destination, int tag, SendMode mode);

    /**
     * Receives one message into the start of {@code data}. Elements beyond the message do not change.
     *
     * @throws MpiException of class {@link ErrorClass#TRUNCATED} if the message is longer than the span, whose contents
     *     are then unspecified
     */
    Status receive(Span<?> data, int source, int tag);

    /** Sends and receives at the same time, so that ranks in a ring cannot deadlock. The spans must not overlap. */
    Status sendReceive(Span<?> send, int destination, int sendTag, Span<?> receive, int source, int receiveTag);

    /** Sends {@code data} and replaces it with the message received. */
    Status sendReceive(Span<?> data, int destination, int sendTag, int source, int receiveTag);

    /**
     * Waits for a message, and describes it without receiving it.
     *
     * @param type what to count the message's elements in
     */
    Status probe(ElementType<?> type, int source, int tag);

    /** As {@link #probe}, but empty at once if no such message has arrived. */
    Optional<Status> tryProbe(ElementType<?> type, int source, int tag);

    /**
     * As {@link #probe}, and sets the message aside for the caller, so that no other thread's receive can take it
     * (section 3.8.2).
     */
    Message match(ElementType<?> type, int source, int tag);

    /** As {@link #match}, but empty at once if no such message has arrived. */
    Optional<Message> tryMatch(ElementType<?> type, int source, int tag);
}
