package org.backplane.mpi.local;

import java.util.Objects;
import org.backplane.memory.ElementType;
import org.backplane.memory.Span;
import org.backplane.memory.spi.Memory;
import org.backplane.mpi.Op;
import org.backplane.mpi.spi.Collective;
import org.backplane.mpi.spi.WireType;
import org.jspecify.annotations.Nullable;

/**
 * One rank's share of the copying and combining in a collective call whose members agree. It never waits.
 *
 * <p>A reduction always combines the ranks in their order, so its result does not depend on timing or on the count.
 */
final class Movement {
    /** Stands for the round when the data is in the members' spans, and not on the board. */
    private static final long IN_SPANS = -1;

    /** A rank takes at least so many elements of a reduction, or none. */
    private static final int SMALLEST_SHARE = 256;

    private static final int SWAP_BYTES = 16 << 10;

    private final Call call;
    private final Seat seat;
    private final Board board;
    private final @Nullable Fold[] folds = new Fold[WireType.values().length];
    private @Nullable Memory swapSpace;
    private long round;

    Movement(Call call, Board board) {
        this.call = call;
        this.seat = call.seat;
        this.board = board;
    }

    long sentBytes() {
        return call.sent.isPresent() ? call.sent.extent(seat.size()) * width() : 0;
    }

    /** Puts all that this rank sends on the board. */
    void toBoard(long next) {
        if (call.sent.isPresent()) {
            long from = call.sent.offset(call.sendStart(0));
            Memory.copyRetained(call.sent.memory(), from, board.memory, board.data(seat.member, next), sentBytes());
        }
    }

    /** Works out this rank's result from what all have put on the board. */
    void fromBoard(long reached) {
        round = reached;
        move();
    }

    /** Works straight on the members' spans. */
    void fromSpans() {
        round = IN_SPANS;
        move();
    }

    /** After {@link #fromSpans} on all ranks, moves a share of a reduction in place to where nobody reads any more. */
    void finishInPlace() {
        if (call.isInPlace() && call.kind.reduces() && call.kind.sendsBlocks()) {
            Side data = call.received;
            long from = data.offset(call.sent.start(seat.rank()));
            copy(data.memory(), from, data.memory(), data.offset(0), call.sent.count(seat.rank()));
        }
    }

    private void move() {
        if (call.kind.reduces()) {
            reduce();
        } else if (round == IN_SPANS && call.swaps()) {
            swap();
        } else {
            collect();
        }
    }

    private void collect() {
        Side to = call.received;
        for (int source = call.firstSource(); source < call.endOfSources(); source++) {
            if (source != seat.rank() || !call.isInPlace()) {
                long start =
                        round == IN_SPANS ? call.peer(source).sendStart(seat.rank()) : call.sent.start(seat.rank());
                copy(
                        memoryOf(source),
                        offsetIn(source, start),
                        to.memory(),
                        to.offset(to.start(source)),
                        to.count(source));
            }
        }
    }

    /** Of each two ranks, the lower swaps the first half of their blocks, and the higher the rest. */
    private void swap() {
        if (swapSpace == null) {
            swapSpace = Span.of(new byte[SWAP_BYTES]).memory();
        }
        Side ours = call.received;
        int rank = seat.rank();
        int step = SWAP_BYTES / width();
        for (int peer = 0; peer < seat.peers; peer++) {
            Side theirs = call.peer(peer).received;
            long half = ours.count(peer) / 2;
            long end = rank == peer ? 0 : rank < peer ? half : ours.count(peer);
            for (long done = rank < peer ? 0 : half; done < end; done += step) {
                long count = Math.min(step, end - done);
                long here = ours.offset(ours.start(peer) + done);
                long there = theirs.offset(theirs.start(rank) + done);
                copy(ours.memory(), here, swapSpace, 0, count);
                copy(theirs.memory(), there, ours.memory(), here, count);
                copy(swapSpace, 0, theirs.memory(), there, count);
            }
        }
    }

    private void reduce() {
        int rank = seat.rank();
        long count = call.sent.count(rank);
        if (round == IN_SPANS && !call.kind.sendsBlocks() && !(call.isRooted() && seat.venue.isInter())) {
            // Each rank works out some positions for all, and no other touches those, so it can be done in place.
            long share = Math.max(SMALLEST_SHARE, (count + seat.size() - 1) / seat.size());
            long start = rank * share;
            reduce(start, Math.min(share, count - start), start, true);
        } else if (call.received.isPresent()) {
            long start = call.sent.start(rank);
            reduce(start, count, round == IN_SPANS && call.isInPlace() ? start : 0, false);
        }
    }

    private void reduce(long start, long count, long target, boolean forAll) {
        Fold fold = fold();
        Op op = Objects.requireNonNull(call.op);
        boolean inclusive = call.kind == Collective.SCAN;
        boolean exclusive = call.kind == Collective.EXCLUSIVE_SCAN;
        for (long done = 0; done < count; done += Fold.CAPACITY) {
            int length = (int) Math.min(Fold.CAPACITY, count - done);
            for (int source = 0; source < seat.peers; source++) {
                fold.load(source == 0, memoryOf(source), offsetIn(source, start + done), length);
                if (source > 0) {
                    if (exclusive) {
                        store(fold, source, forAll, target + done, length);
                    }
                    fold.combine(op, length);
                }
                if (inclusive) {
                    store(fold, source, forAll, target + done, length);
                }
            }
            for (int rank = 0; !inclusive && !exclusive && rank < seat.size(); rank++) {
                store(fold, rank, forAll, target + done, length);
            }
        }
    }

    private void store(Fold fold, int rank, boolean forAll, long index, int length) {
        Side to = rank == seat.rank() ? call.received : forAll ? call.fellow(rank).received : null;
        if (to != null && to.isPresent()) {
            fold.store(to.memory(), to.offset(index), length);
        }
    }

    private Fold fold() {
        ElementType<?> type = Objects.requireNonNull(call.type);
        int slot = WireType.of(type).ordinal();
        Fold fold = folds[slot];
        if (fold == null) {
            fold = Fold.of(type);
            folds[slot] = fold;
        }
        return fold;
    }

    private Memory memoryOf(int source) {
        return round == IN_SPANS ? call.peer(source).sent.memory() : board.memory;
    }

    private long offsetIn(int source, long index) {
        return round == IN_SPANS ? call.peer(source).sent.offset(index) : board.data(source, round) + index * width();
    }

    private void copy(Memory from, long fromOffset, Memory to, long toOffset, long count) {
        // An empty block may have any offset.
        if (count > 0) {
            Memory.copyRetained(from, fromOffset, to, toOffset, count * width());
        }
    }

    private int width() {
        return Objects.requireNonNull(call.type).bytes();
    }
}
