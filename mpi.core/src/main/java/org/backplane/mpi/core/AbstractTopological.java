package org.backplane.mpi.core;

import java.util.List;
import org.backplane.memory.Span;
import org.backplane.mpi.Blocks;
import org.backplane.mpi.Topological;
import org.backplane.mpi.spi.Collective;
import org.backplane.mpi.spi.Neighbourhood;
import org.backplane.mpi.spi.Structure;

/** A communicator whose ranks have neighbours, and the collective calls among those. */
abstract class AbstractTopological extends CoreCommunicator implements Topological {
    AbstractTopological(Consumer consumer, Link link) {
        super(consumer, link);
    }

    @Override
    public final <T> void neighbourAllGather(Span<T> send, Span<T> receive) {
        withTwo(Collective.NEIGHBOUR_ALL_GATHER, send, null, receive, null, null, 0);
    }

    @Override
    public final <T> void neighbourAllGather(Span<T> send, Span<T> receive, Blocks blocks) {
        withTwo(Collective.NEIGHBOUR_ALL_GATHER_V, send, null, receive, blocks, null, 0);
    }

    @Override
    public final <T> void neighbourAllToAll(Span<T> send, Span<T> receive) {
        withTwo(Collective.NEIGHBOUR_ALL_TO_ALL, send, null, receive, null, null, 0);
    }

    @Override
    public final <T> void neighbourAllToAll(Span<T> send, Blocks sendBlocks, Span<T> receive, Blocks receiveBlocks) {
        withTwo(Collective.NEIGHBOUR_ALL_TO_ALL_V, send, sendBlocks, receive, receiveBlocks, null, 0);
    }

    @Override
    public final void neighbourAllToAll(List<? extends Span<?>> send, List<? extends Span<?>> receive) {
        withLists(Collective.NEIGHBOUR_ALL_TO_ALL_W, send, receive);
    }

    /** How to lay out the same ranks in the same way. */
    abstract Derivation layout();

    @Override
    abstract Neighbourhood findNeighbourhood(Structure structure);
}
