package org.backplane.mpi.local;

import java.util.Objects;
import org.backplane.memory.Span;
import org.backplane.memory.spi.Memory;
import org.backplane.mpi.Mpi;
import org.backplane.mpi.Reduction;
import org.backplane.mpi.spi.Collective;
import org.jspecify.annotations.Nullable;

/**
 * One rank's share of the copying and combining in a collective call whose members agree. It never waits.
 *
 * <p>A reduction always combines the ranks in their order, so its result does not depend on timing or on the count.
 */
final class Movement {

    /** A rank takes at least so many elements of a reduction, or none. */
    private static final int SMALLEST_SHARE = 256;

    private static final int SWAP_BYTES = 16 << 10;

    private final Call call;
    private final Seat seat;

    private @Nullable Memory swapSpace;
    /** Where the data is, unless it is in the members' spans. */
    private @Nullable Board board;

    private long round;

    Movement(Call call) {
        this.call = call;
        this.seat = call.seat;
    }

    long sentBytes() {
        return call.sent.isPresent() ? call.sent.extent(seat.size()) * width() : 0;
    }

    /** Puts all that this rank sends on the board. */
    void toBoard(Board to, long next) {
        if (call.sent.isPresent()) {
            long from = call.sent.offset(call.sendStart(0));
            Memory.copyRetained(call.sent.memory(), from, to.memory, to.data(seat.member, next), sentBytes());
        }
    }

    /** Works out this rank's result from what all have put on the board. */
    void fromBoard(Board from, long reached, Folds folds) {
        if (board == null) {
            board = from;
        }
        round = reached;
        move(folds);
    }

    /** Works straight on the members' spans. */
    void fromSpans(Folds folds) {
        board = null;
        move(folds);
    }

    /** After {@link #fromSpans} on all ranks, moves a share of a reduction in place to where nobody reads any more. */
    void finishInPlace() {
        if (call.isInPlace() && call.kind.reduces() && call.kind.sendsBlocks()) {
            Side data = call.received;
            long from = data.offset(call.sent.start(seat.rank()));
            copy(data.memory(), from, data.memory(), data.offset(0), call.sent.count(seat.rank()));
        }
    }

    private void move(Folds folds) {
        if (call.kind.reduces()) {
            reduce(folds);
        } else if (call.kind.isListed()) {
            collectSpans();
        } else if (board == null && call.swaps()) {
            swap();
        } else {
            collect();
        }
    }

    private void collect() {
        Side to = call.received;
        for (int block = call.firstSource(); block < call.endOfSources(); block++) {
            int source = call.source(block);
            if (source != Mpi.NO_RANK && (source != seat.rank() || !call.isInPlace())) {
                long start = board == null
                        ? call.peer(source).sendStart(call.blockAtSource(block))
                        : call.sent.start(seat.rank());
                copy(
                        memoryOf(source),
                        offsetIn(source, start),
                        to.memory(),
                        to.offset(to.start(block)),
                        to.count(block));
            }
        }
    }

    private void collectSpans() {
        for (int block = 0; block < call.endOfSources(); block++) {
            if (call.source(block) != Mpi.NO_RANK) {
                Span<?> from = call.peer(call.source(block)).sent.spans.get(call.blockAtSource(block));
                Span<?> to = call.received.spans.get(block);
                Memory.copyRetained(from.memory(), from.offset(), to.memory(), to.offset(), to.bytes());
            }
        }
    }

    /** Of each two ranks, the lower swaps the first half of their blocks, and the higher the rest. */
    private void swap() {
        if (swapSpace == null || swapSpace.bytes() < width()) {
            swapSpace = Span.of(new byte[Math.max(SWAP_BYTES, width())]).memory();
        }
        Side ours = call.received;
        int rank = seat.rank();
        int step = (int) (swapSpace.bytes() / width());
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

    private void reduce(Folds folds) {
        int rank = seat.rank();
        long count = call.sent.count(rank);
        if (board == null && !call.kind.sendsBlocks() && !(call.isRooted() && seat.venue.isInter())) {
            // Each rank works out some positions for all, and no other touches those, so it can be done in place.
            long share = Math.max(SMALLEST_SHARE, (count + seat.size() - 1) / seat.size());
            long start = rank * share;
            reduce(folds, start, Math.min(share, count - start), start, true);
        } else if (call.received.isPresent()) {
            long start = call.sent.start(rank);
            reduce(folds, start, count, board == null && call.isInPlace() ? start : 0, false);
        }
    }

    private void reduce(Folds folds, long start, long count, long target, boolean forAll) {
        Reduction op = Objects.requireNonNull(call.op);
        Fold fold = folds.of(Objects.requireNonNull(call.type), op);
        boolean inclusive = call.kind == Collective.SCAN;
        boolean exclusive = call.kind == Collective.EXCLUSIVE_SCAN;
        for (long done = 0; done < count; done += fold.capacity) {
            int length = (int) Math.min(fold.capacity, count - done);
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

    private Memory memoryOf(int source) {
        return board == null ? call.peer(source).sent.memory() : board.memory;
    }

    private long offsetIn(int source, long index) {
        return board == null ? call.peer(source).sent.offset(index) : board.data(source, round) + index * width();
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
