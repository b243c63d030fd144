package org.backplane.mpi.core;

import java.util.List;
import java.util.function.Function;
import org.backplane.memory.Span;
import org.backplane.mpi.Blocks;
import org.backplane.mpi.NeighbourOperations;
import org.backplane.mpi.Reduction;
import org.backplane.mpi.Request;
import org.backplane.mpi.spi.Collective;
import org.backplane.mpi.spi.Failure;
import org.backplane.mpi.spi.Step;
import org.jspecify.annotations.Nullable;

/**
 * The collective verbs that do not block. Each names its kind, and becomes a {@link Step}.
 *
 * @param <R> what stands for the operation
 */
abstract class AbstractOperations<R extends Request> implements NeighbourOperations<R> {
    final AbstractCommunicator owner;

    /** What reports put before a verb. */
    private final String form;

    AbstractOperations(AbstractCommunicator owner, String form) {
        this.form = form;
        this.owner = owner;
    }

    @Override
    public final R barrier() {
        return withOne(Collective.BARRIER, null, null, null, 0);
    }

    @Override
    public final R broadcast(Span<?> data, int root) {
        return withOne(Collective.BROADCAST, data, null, null, root);
    }

    @Override
    public final <T> R gather(@Nullable Span<T> send, @Nullable Span<T> receive, int root) {
        return withTwo(Collective.GATHER, send, null, receive, null, null, root);
    }

    @Override
    public final <T> R gather(@Nullable Span<T> send, @Nullable Span<T> receive, @Nullable Blocks blocks, int root) {
        return withTwo(Collective.GATHER_V, send, null, receive, blocks, null, root);
    }

    @Override
    public final <T> R scatter(@Nullable Span<T> send, @Nullable Span<T> receive, int root) {
        return withTwo(Collective.SCATTER, send, null, receive, null, null, root);
    }

    @Override
    public final <T> R scatter(@Nullable Span<T> send, @Nullable Blocks blocks, @Nullable Span<T> receive, int root) {
        return withTwo(Collective.SCATTER_V, send, blocks, receive, null, null, root);
    }

    @Override
    public final <T> R allGather(Span<T> send, Span<T> receive) {
        return withTwo(Collective.ALL_GATHER, send, null, receive, null, null, 0);
    }

    @Override
    public final <T> R allGather(Span<T> send, Span<T> receive, Blocks blocks) {
        return withTwo(Collective.ALL_GATHER_V, send, null, receive, blocks, null, 0);
    }

    @Override
    public final <T> R allToAll(Span<T> send, Span<T> receive) {
        return withTwo(Collective.ALL_TO_ALL, send, null, receive, null, null, 0);
    }

    @Override
    public final <T> R allToAll(Span<T> send, Blocks sendBlocks, Span<T> receive, Blocks receiveBlocks) {
        return withTwo(Collective.ALL_TO_ALL_V, send, sendBlocks, receive, receiveBlocks, null, 0);
    }

    @Override
    public final R allToAll(List<? extends Span<?>> send, List<? extends Span<?>> receive) {
        return withLists(Collective.ALL_TO_ALL_W, send, receive);
    }

    @Override
    public final <T> R reduce(@Nullable Span<T> send, @Nullable Span<T> receive, Reduction op, int root) {
        return withTwo(Collective.REDUCE, send, null, receive, null, op, root);
    }

    @Override
    public final <T> R allReduce(Span<T> send, Span<T> receive, Reduction op) {
        return withTwo(Collective.ALL_REDUCE, send, null, receive, null, op, 0);
    }

    @Override
    public final <T> R reduceScatter(Span<T> send, Span<T> receive, Reduction op) {
        return withTwo(Collective.REDUCE_SCATTER, send, null, receive, null, op, 0);
    }

    @Override
    public final <T> R reduceScatter(Span<T> send, Blocks blocks, Span<T> receive, Reduction op) {
        return withTwo(Collective.REDUCE_SCATTER_V, send, blocks, receive, null, op, 0);
    }

    @Override
    public final R gather(Span<?> data, int root) {
        return withOne(Collective.GATHER, data, null, null, root);
    }

    @Override
    public final R gather(Span<?> data, @Nullable Blocks blocks, int root) {
        return withOne(Collective.GATHER_V, data, blocks, null, root);
    }

    @Override
    public final R scatter(Span<?> data, int root) {
        return withOne(Collective.SCATTER, data, null, null, root);
    }

    @Override
    public final R scatter(Span<?> data, @Nullable Blocks blocks, int root) {
        return withOne(Collective.SCATTER_V, data, blocks, null, root);
    }

    @Override
    public final R allGather(Span<?> data) {
        return withOne(Collective.ALL_GATHER, data, null, null, 0);
    }

    @Override
    public final R allGather(Span<?> data, Blocks blocks) {
        return withOne(Collective.ALL_GATHER_V, data, blocks, null, 0);
    }

    @Override
    public final R allToAll(Span<?> data) {
        return withOne(Collective.ALL_TO_ALL, data, null, null, 0);
    }

    @Override
    public final R allToAll(Span<?> data, Blocks blocks) {
        return withOne(Collective.ALL_TO_ALL_V, data, blocks, null, 0);
    }

    @Override
    public final R reduce(Span<?> data, Reduction op, int root) {
        return withOne(Collective.REDUCE, data, null, op, root);
    }

    @Override
    public final R allReduce(Span<?> data, Reduction op) {
        return withOne(Collective.ALL_REDUCE, data, null, op, 0);
    }

    @Override
    public final R reduceScatter(Span<?> data, Reduction op) {
        return withOne(Collective.REDUCE_SCATTER, data, null, op, 0);
    }

    @Override
    public final R reduceScatter(Span<?> data, Blocks blocks, Reduction op) {
        return withOne(Collective.REDUCE_SCATTER_V, data, blocks, op, 0);
    }

    @Override
    public final <T> R scan(Span<T> send, Span<T> receive, Reduction op) {
        return withTwo(Collective.SCAN, send, null, receive, null, op, 0);
    }

    @Override
    public final R scan(Span<?> data, Reduction op) {
        return withOne(Collective.SCAN, data, null, op, 0);
    }

    @Override
    public final <T> R exclusiveScan(Span<T> send, Span<T> receive, Reduction op) {
        return withTwo(Collective.EXCLUSIVE_SCAN, send, null, receive, null, op, 0);
    }

    @Override
    public final R exclusiveScan(Span<?> data, Reduction op) {
        return withOne(Collective.EXCLUSIVE_SCAN, data, null, op, 0);
    }

    @Override
    public final <T> R neighbourAllGather(Span<T> send, Span<T> receive) {
        return withTwo(Collective.NEIGHBOUR_ALL_GATHER, send, null, receive, null, null, 0);
    }

    @Override
    public final <T> R neighbourAllGather(Span<T> send, Span<T> receive, Blocks blocks) {
        return withTwo(Collective.NEIGHBOUR_ALL_GATHER_V, send, null, receive, blocks, null, 0);
    }

    @Override
    public final <T> R neighbourAllToAll(Span<T> send, Span<T> receive) {
        return withTwo(Collective.NEIGHBOUR_ALL_TO_ALL, send, null, receive, null, null, 0);
    }

    @Override
    public final <T> R neighbourAllToAll(Span<T> send, Blocks sendBlocks, Span<T> receive, Blocks receiveBlocks) {
        return withTwo(Collective.NEIGHBOUR_ALL_TO_ALL_V, send, sendBlocks, receive, receiveBlocks, null, 0);
    }

    @Override
    public final R neighbourAllToAll(List<? extends Span<?>> send, List<? extends Span<?>> receive) {
        return withLists(Collective.NEIGHBOUR_ALL_TO_ALL_W, send, receive);
    }

    /** Starts or prepares an operation. If that succeeds, it has taken over the retention of the spans. */
    abstract R collective(Lane lane, Step step);

    private R withOne(
            Collective kind, @Nullable Span<?> data, @Nullable Blocks blocks, @Nullable Reduction op, int root) {
        return with(kind, lane -> lane.collective.step(owner, kind, true, data, blocks, data, blocks, op, root));
    }

    private R withTwo(
            Collective kind,
            @Nullable Span<?> send,
            @Nullable Blocks sendBlocks,
            @Nullable Span<?> receive,
            @Nullable Blocks receiveBlocks,
            @Nullable Reduction op,
            int root) {
        Span<?> distinct = CollectiveCall.distinct(send, receive);
        return with(
                kind,
                lane -> lane.collective.step(owner, kind, false, send, sendBlocks, distinct, receiveBlocks, op, root));
    }

    private R withLists(Collective kind, List<? extends Span<?>> send, List<? extends Span<?>> receive) {
        return with(kind, lane -> Steps.listed(owner, lane, kind, send, receive));
    }

    private R with(Collective kind, Function<Lane, Step> checking) {
        try (Lane lane = owner.enter(Link.COLLECTIVE)) {
            Step step = checking.apply(lane);
            lane.observe(owner, form, step);
            Steps.retain(step);
            R request = null;
            try {
                request = collective(lane, step);
                return request;
            } finally {
                if (request == null) {
                    Steps.release(step);
                }
            }
        } catch (Failure failure) {
            throw owner.failed(kind.verb(), failure);
        }
    }
}
