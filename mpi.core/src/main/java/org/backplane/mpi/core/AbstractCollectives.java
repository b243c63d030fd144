package org.backplane.mpi.core;

import java.util.List;
import org.backplane.memory.Span;
import org.backplane.mpi.Blocks;
import org.backplane.mpi.Reduction;
import org.backplane.mpi.spi.Collective;
import org.backplane.mpi.spi.Failure;
import org.backplane.mpi.spi.Step;
import org.jspecify.annotations.Nullable;

/** The collective calls that every communicator has. Each names its kind; {@link CollectiveCall} does the rest. */
abstract class AbstractCollectives extends AbstractPointToPoint {
    AbstractCollectives(Consumer consumer, Link link) {
        super(consumer, link);
    }

    @Override
    public final void barrier() {
        withOne(Collective.BARRIER, null, null, null, 0);
    }

    @Override
    public final void broadcast(Span<?> data, int root) {
        withOne(Collective.BROADCAST, data, null, null, root);
    }

    @Override
    public final <T> void gather(@Nullable Span<T> send, @Nullable Span<T> receive, int root) {
        withTwo(Collective.GATHER, send, null, receive, null, null, root);
    }

    @Override
    public final <T> void gather(@Nullable Span<T> send, @Nullable Span<T> receive, @Nullable Blocks blocks, int root) {
        withTwo(Collective.GATHER_V, send, null, receive, blocks, null, root);
    }

    @Override
    public final <T> void scatter(@Nullable Span<T> send, @Nullable Span<T> receive, int root) {
        withTwo(Collective.SCATTER, send, null, receive, null, null, root);
    }

    @Override
    public final <T> void scatter(
            @Nullable Span<T> send, @Nullable Blocks blocks, @Nullable Span<T> receive, int root) {
        withTwo(Collective.SCATTER_V, send, blocks, receive, null, null, root);
    }

    @Override
    public final <T> void allGather(Span<T> send, Span<T> receive) {
        withTwo(Collective.ALL_GATHER, send, null, receive, null, null, 0);
    }

    @Override
    public final <T> void allGather(Span<T> send, Span<T> receive, Blocks blocks) {
        withTwo(Collective.ALL_GATHER_V, send, null, receive, blocks, null, 0);
    }

    @Override
    public final <T> void allToAll(Span<T> send, Span<T> receive) {
        withTwo(Collective.ALL_TO_ALL, send, null, receive, null, null, 0);
    }

    @Override
    public final <T> void allToAll(Span<T> send, Blocks sendBlocks, Span<T> receive, Blocks receiveBlocks) {
        withTwo(Collective.ALL_TO_ALL_V, send, sendBlocks, receive, receiveBlocks, null, 0);
    }

    @Override
    public final void allToAll(List<? extends Span<?>> send, List<? extends Span<?>> receive) {
        withLists(Collective.ALL_TO_ALL_W, send, receive);
    }

    @Override
    public final <T> void reduce(@Nullable Span<T> send, @Nullable Span<T> receive, Reduction op, int root) {
        withTwo(Collective.REDUCE, send, null, receive, null, op, root);
    }

    @Override
    public final <T> void allReduce(Span<T> send, Span<T> receive, Reduction op) {
        withTwo(Collective.ALL_REDUCE, send, null, receive, null, op, 0);
    }

    @Override
    public final <T> void reduceScatter(Span<T> send, Span<T> receive, Reduction op) {
        withTwo(Collective.REDUCE_SCATTER, send, null, receive, null, op, 0);
    }

    @Override
    public final <T> void reduceScatter(Span<T> send, Blocks blocks, Span<T> receive, Reduction op) {
        withTwo(Collective.REDUCE_SCATTER_V, send, blocks, receive, null, op, 0);
    }

    final void withOne(
            Collective kind, @Nullable Span<?> data, @Nullable Blocks blocks, @Nullable Reduction op, int root) {
        try (Lane lane = enter(Link.COLLECTIVE)) {
            lane.collective.run(this, kind, true, data, blocks, data, blocks, op, root);
        } catch (Failure failure) {
            throw failed(kind.verb(), failure);
        }
    }

    final void withTwo(
            Collective kind,
            @Nullable Span<?> send,
            @Nullable Blocks sendBlocks,
            @Nullable Span<?> receive,
            @Nullable Blocks receiveBlocks,
            @Nullable Reduction op,
            int root) {
        Span<?> distinct = CollectiveCall.distinct(send, receive);
        try (Lane lane = enter(Link.COLLECTIVE)) {
            lane.collective.run(this, kind, false, send, sendBlocks, distinct, receiveBlocks, op, root);
        } catch (Failure failure) {
            throw failed(kind.verb(), failure);
        }
    }

    final void withLists(Collective kind, List<? extends Span<?>> send, List<? extends Span<?>> receive) {
        try (Lane lane = enter(Link.COLLECTIVE)) {
            Step step = Steps.listed(this, lane, kind, send, receive);
            lane.note();
            lane.observe(this, "", step);
            Steps.retain(step);
            lane.collectives++;
            try {
                lane.channel().collective(step);
            } finally {
                Steps.release(step);
            }
        } catch (Failure failure) {
            throw failed(kind.verb(), failure);
        }
    }
}
