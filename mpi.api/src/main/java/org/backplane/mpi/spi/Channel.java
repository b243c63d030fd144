package org.backplane.mpi.spi;

import org.backplane.memory.Span;
import org.backplane.mpi.Blocks;
import org.backplane.mpi.Op;
import org.backplane.mpi.SendMode;
import org.jspecify.annotations.Nullable;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * The calls on one {@link Context}, for one thread at a time, so that a channel needs no locks for its working memory.
 * No peer is {@code NO_RANK}, except in {@link #sendReceive}, and no mode is {@code BUFFERED}.
 */
@ConsumerType
public interface Channel {
    void send(Span<?> data, int destination, int tag, SendMode mode);

    void receive(Span<?> data, int source, int tag, Envelope arrived);

    /** The two spans are the same object, to replace the data, or do not overlap. */
    void sendReceive(
            Span<?> send, int destination, int sendTag, Span<?> receive, int source, int receiveTag, Envelope arrived);

    /** Returns whether there is such a message, which with {@code wait} there always is. */
    boolean probe(int source, int tag, boolean wait, Envelope found);

    Transfer startSend(Span<?> data, int destination, int tag, SendMode mode);

    Transfer startReceive(Span<?> data, int source, int tag);

    /**
     * Runs a blocking collective call.
     *
     * <p>A span is null where this rank sends, or receives, nothing. The call is in place if the two spans are the same
     * object; both sides are then described as they would be with two. A side is described by its blocks if it has
     * them, else by its count: of each block, where {@code kind} has one for each peer, or of the whole. A span may be
     * longer than that.
     *
     * @param op null unless {@code kind} reduces
     * @param root meaningless unless {@code kind} has one
     */
    void collective(
            Collective kind,
            @Nullable Span<?> send,
            long sendCount,
            @Nullable Blocks sendBlocks,
            @Nullable Span<?> receive,
            long receiveCount,
            @Nullable Blocks receiveBlocks,
            @Nullable Op op,
            int root);

    /** The calls about the communicator itself, under the same rule of one thread at a time. */
    Structure structure();
}
