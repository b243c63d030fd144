package org.backplane.mpi.local;

import org.backplane.memory.ElementType;
import org.backplane.memory.Span;
import org.backplane.mpi.Op;
import org.backplane.mpi.spi.Collective;
import org.backplane.mpi.spi.Failure;
import org.jspecify.annotations.Nullable;

/** One rank's arguments to its current collective call, which either moves data or makes communicators. */
final class Call {
    final Seat seat;
    final Side sent = new Side();
    final Side received = new Side();

    Collective kind = Collective.BARRIER;

    @Nullable
    Op op;

    int root;

    /** The elements, or null if this rank has no data. */
    @Nullable
    ElementType<?> type;

    /** Null unless the call makes communicators. */
    @Nullable
    Proposal proposal;

    /** The new communicator, which another member may put here. */
    @Nullable
    Seat made;

    /** Why this rank could not do its part. */
    @Nullable
    Failure complaint;

    Call(Seat seat) {
        this.seat = seat;
    }

    /** Starts to describe a call that moves data. */
    void describe(Collective kind, @Nullable Op op, int root, @Nullable Span<?> data) {
        this.kind = kind;
        this.op = op;
        this.root = isRooted() ? root : 0;
        this.type = data == null ? null : data.type();
    }

    void clear() {
        sent.clear();
        received.clear();
        proposal = null;
    }

    boolean isRooted() {
        return kind.flow() == Collective.Flow.FROM_ROOT || kind.flow() == Collective.Flow.TO_ROOT;
    }

    boolean isInPlace() {
        return sent.hasSpanOf(received);
    }

    /** Whether this is an all-to-all in place, which works only if it is so on every rank. */
    boolean swaps() {
        return isInPlace() && kind.sendsBlocks() && kind.receivesBlocks();
    }

    /** The index of the first element that goes to a rank. A gather in place sends from its own block. */
    long sendStart(int rank) {
        return isInPlace() && !kind.sendsBlocks() ? received.start(seat.rank()) : sent.start(rank);
    }

    /** The peers whose data this rank takes are those from this one up to {@link #endOfSources()}. */
    int firstSource() {
        return received.isPresent() && kind.flow() == Collective.Flow.FROM_ROOT ? root : 0;
    }

    int endOfSources() {
        if (!received.isPresent()) {
            return 0;
        }
        return kind.flow() == Collective.Flow.FROM_ROOT ? root + 1 : seat.peers;
    }

    Call peer(int rank) {
        return seat.venue.calls[seat.peerBase + rank];
    }

    /** The call of a rank in this one's own group. */
    Call fellow(int rank) {
        return seat.venue.calls[seat.base + rank];
    }

    /** The method that the user has called. */
    String verb() {
        return proposal != null ? proposal.verb() : kind.verb() + (kind.varies() ? " with blocks" : "");
    }

    /**
     * A rank's part in making communicators.
     *
     * @param common what must be equal on all ranks
     * @param own what else the others need to know
     */
    record Proposal(String verb, Object common, int color, int key, Object own) {}
}
