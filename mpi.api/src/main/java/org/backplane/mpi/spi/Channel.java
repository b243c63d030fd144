package org.backplane.mpi.spi;

import org.backplane.memory.Span;
import org.backplane.mpi.Blocks;
import org.backplane.mpi.Op;
import org.backplane.mpi.Reduction;
import org.backplane.mpi.SendMode;
import org.jspecify.annotations.Nullable;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * The calls on one {@link Context}, for one thread at a time, so that a channel needs no locks for its working memory.
 * No peer is {@code NO_RANK}, except in {@link #sendReceive}, and no mode is {@code BUFFERED}.
 *
 * <p>A persistent request passes the complete transfer of its last run as {@code spent}, with the same other arguments
 * as then. A buffered send does too, with the same span but any destination, tag and mode. A provider uses that
 * transfer again, so as not to allocate.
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

    /** As {@link #probe}, and sets the message aside. Returns null if there is none. */
    @Nullable
    Match match(int source, int tag, boolean wait, Envelope found);

    Transfer startSend(Span<?> data, int destination, int tag, SendMode mode, @Nullable Transfer spent);

    Transfer startReceive(Span<?> data, int source, int tag, @Nullable Transfer spent);

    /** Receives a message that any channel of this context has matched, into a span that has room for it. */
    Transfer startReceive(Match message, Span<?> data);

    /** Receives a matched message of some size into nothing. */
    Transfer startDiscard(Match message, long bytes);

    /**
     * Runs a blocking collective call.
     *
     * <p>A span is null where this rank sends, or receives, nothing. The call is in place if the two spans are the same
     * object; both sides are then described as they would be with two. A side is described by its blocks if it has
     * them, else by its count: of each block, where {@code kind} has one for each peer, or of the whole. A span may be
     * longer than that.
     *
     * @param op null unless {@code kind} reduces; an {@link Op} or a {@link org.backplane.mpi.UserReduction}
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
            @Nullable Reduction op,
            int root);

    /** Runs a blocking call of a {@code w} form. */
    void collective(Step step);

    Transfer start(Step step, @Nullable Transfer spent);

    /**
     * Makes a persistent operation, or gives null on every rank, and the core then uses {@link #start} for each run.
     */
    default @Nullable Plan prepare(Step step) {
        return null;
    }

    /** Combines the elements of one span into those of another, which has the same type and count. */
    void reduce(Span<?> earlier, Span<?> later, Reduction op);

    /** The calls about the communicator itself, under the same rule of one thread at a time. */
    Structure structure();
}
