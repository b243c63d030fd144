package org.backplane.mpi.local;

import org.backplane.memory.ElementType;
import org.backplane.memory.Span;
import org.backplane.mpi.Blocks;
import org.backplane.mpi.ErrorClass;
import org.backplane.mpi.Reduction;
import org.backplane.mpi.spi.Collective;
import org.backplane.mpi.spi.Failure;
import org.backplane.mpi.spi.Neighbourhood;
import org.backplane.mpi.spi.Step;
import org.jspecify.annotations.Nullable;

/** One rank's arguments to its current collective call, which either moves data or makes communicators. */
final class Call {
    final Seat seat;
    final Side sent = new Side();
    final Side received = new Side();
    final Movement movement;

    /** Every member's part in this call. */
    Call[] calls;

    Collective kind = Collective.BARRIER;

    @Nullable
    Reduction op;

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
        this.calls = seat.venue.calls;
        this.movement = new Movement(this);
    }

    /** Describes a call that moves data. */
    void describe(
            Collective kind,
            @Nullable Span<?> send,
            long sendCount,
            @Nullable Blocks sendBlocks,
            @Nullable Span<?> receive,
            long receiveCount,
            @Nullable Blocks receiveBlocks,
            @Nullable Reduction op,
            int root) {
        this.kind = kind;
        this.op = op;
        this.root = isRooted() ? root : 0;
        this.type = send != null ? send.type() : receive != null ? receive.type() : null;
        sent.describe(send, sendCount, sendBlocks, kind.sendsBlocks());
        received.describe(receive, receiveCount, receiveBlocks, kind.receivesBlocks());
    }

    void describe(Step step) {
        describe(
                step.kind(),
                step.send(),
                step.sendCount(),
                step.sendBlocks(),
                step.receive(),
                step.receiveCount(),
                step.receiveBlocks(),
                step.op(),
                step.root());
        sent.spans = step.sends();
        received.spans = step.receives();
    }

    void clear() {
        sent.clear();
        received.clear();
        proposal = null;
        op = null;
    }

    /** What went wrong while this rank worked, as all members report it. */
    Failure complain(Throwable thrown) {
        return thrown instanceof Failure failure
                ? failure
                : new Failure(ErrorClass.OTHER, "rank " + seat.owner.process() + " has failed: " + thrown, thrown);
    }

    boolean isAmongNeighbours() {
        return kind.flow() == Collective.Flow.AMONG_NEIGHBOURS;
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

    /** The blocks that this rank takes are those from this one up to {@link #endOfSources()}. */
    int firstSource() {
        return received.isPresent() && kind.flow() == Collective.Flow.FROM_ROOT ? root : 0;
    }

    int endOfSources() {
        if (isAmongNeighbours()) {
            return seat.neighbourhood.sources();
        }
        if (!received.isPresent() && !kind.isListed()) {
            return 0;
        }
        return kind.flow() == Collective.Flow.FROM_ROOT ? root + 1 : seat.peers;
    }

    /** The peer that gives this rank a block, which may be {@link Mpi#NO_RANK}. */
    int source(int block) {
        return isAmongNeighbours() ? seat.neighbourhood.source(block) : block;
    }

    /** The number that one of this rank's blocks has at its source. */
    int blockAtSource(int block) {
        if (!isAmongNeighbours()) {
            return seat.rank();
        }
        Neighbourhood own = seat.neighbourhood;
        if (own.isGrid()) {
            return block ^ 1;
        }
        int earlier = 0;
        for (int i = 0; i < block; i++) {
            earlier += own.source(i) == own.source(block) ? 1 : 0;
        }
        Seat source = peer(own.source(block)).seat;
        for (int i = 0; i < source.neighbourhood.destinations(); i++) {
            if (source.neighbourhood.destination(i) == seat.rank() && earlier-- == 0) {
                return i;
            }
        }
        throw new Failure(
                ErrorClass.TOPOLOGY,
                "rank " + seat.owner.process() + " has an edge from rank " + source.owner.process()
                        + ", which lacks it; give every edge at both of its ends");
    }

    Call peer(int rank) {
        return calls[seat.peerBase + rank];
    }

    /** The call of a rank in this one's own group. */
    Call fellow(int rank) {
        return calls[seat.base + rank];
    }

    /** The method that the user has called. */
    String verb() {
        return proposal != null
                ? proposal.verb()
                : kind.verb() + (kind.varies() ? " with blocks" : kind.isListed() ? " with lists" : "");
    }

    /**
     * A rank's part in making communicators.
     *
     * @param common what must be equal on all ranks
     * @param own what else the others need to know
     */
    record Proposal(String verb, Object common, int color, int key, Object own) {}
}
