package org.backplane.mpi.core;

import org.backplane.memory.Span;
import org.backplane.mpi.Blocks;
import org.backplane.mpi.ErrorClass;
import org.backplane.mpi.GroupCollectives;
import org.backplane.mpi.Reduction;
import org.backplane.mpi.spi.Collective;
import org.backplane.mpi.spi.Failure;
import org.jspecify.annotations.Nullable;

/** The collective calls that are legal only within one group. */
abstract class AbstractGroupCollectives extends AbstractCollectives implements GroupCollectives {
    AbstractGroupCollectives(Consumer consumer, Link link) {
        super(consumer, link);
    }

    @Override
    public final void gather(Span<?> data, int root) {
        withOne(Collective.GATHER, data, null, null, root);
    }

    @Override
    public final void gather(Span<?> data, @Nullable Blocks blocks, int root) {
        withOne(Collective.GATHER_V, data, blocks, null, root);
    }

    @Override
    public final void scatter(Span<?> data, int root) {
        withOne(Collective.SCATTER, data, null, null, root);
    }

    @Override
    public final void scatter(Span<?> data, @Nullable Blocks blocks, int root) {
        withOne(Collective.SCATTER_V, data, blocks, null, root);
    }

    @Override
    public final void allGather(Span<?> data) {
        withOne(Collective.ALL_GATHER, data, null, null, 0);
    }

    @Override
    public final void allGather(Span<?> data, Blocks blocks) {
        withOne(Collective.ALL_GATHER_V, data, blocks, null, 0);
    }

    @Override
    public final void allToAll(Span<?> data) {
        withOne(Collective.ALL_TO_ALL, data, null, null, 0);
    }

    @Override
    public final void allToAll(Span<?> data, Blocks blocks) {
        withOne(Collective.ALL_TO_ALL_V, data, blocks, null, 0);
    }

    @Override
    public final void reduce(Span<?> data, Reduction op, int root) {
        withOne(Collective.REDUCE, data, null, op, root);
    }

    @Override
    public final void allReduce(Span<?> data, Reduction op) {
        withOne(Collective.ALL_REDUCE, data, null, op, 0);
    }

    @Override
    public final void reduceScatter(Span<?> data, Reduction op) {
        withOne(Collective.REDUCE_SCATTER, data, null, op, 0);
    }

    @Override
    public final void reduceScatter(Span<?> data, Blocks blocks, Reduction op) {
        withOne(Collective.REDUCE_SCATTER_V, data, blocks, op, 0);
    }

    @Override
    public final <T> void scan(Span<T> send, Span<T> receive, Reduction op) {
        withTwo(Collective.SCAN, send, null, receive, null, op, 0);
    }

    @Override
    public final void scan(Span<?> data, Reduction op) {
        withOne(Collective.SCAN, data, null, op, 0);
    }

    @Override
    public final <T> void exclusiveScan(Span<T> send, Span<T> receive, Reduction op) {
        withTwo(Collective.EXCLUSIVE_SCAN, send, null, receive, null, op, 0);
    }

    @Override
    public final void exclusiveScan(Span<?> data, Reduction op) {
        withOne(Collective.EXCLUSIVE_SCAN, data, null, op, 0);
    }

    /** See {@link org.backplane.mpi.Mpi#reduce}. */
    final void reduceLocally(Span<?> earlier, Span<?> later, Reduction op) {
        try (Lane lane = enter(Link.ORDINARY)) {
            Checks.reduction(op, later);
            Checks.writable(later, "later");
            if (earlier.type() != later.type() || earlier.count() != later.count()) {
                ErrorClass difference = earlier.type() != later.type() ? ErrorClass.TYPE : ErrorClass.COUNT;
                throw Checks.span(
                        difference, "later", later, "must have the type and count of 'earlier' (" + earlier + ")");
            }
            if (earlier.overlaps(later)) {
                throw Checks.span(ErrorClass.BUFFER, "later", later, "overlaps 'earlier'; keep them apart");
            }
            Checks.retain(earlier, "earlier", later, "later");
            try {
                lane.channel().reduce(earlier, later, op);
            } finally {
                Checks.release(earlier);
                Checks.release(later);
            }
        } catch (Failure failure) {
            throw failed("reduce", failure);
        }
    }
}
