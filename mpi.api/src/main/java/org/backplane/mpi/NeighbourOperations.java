package org.backplane.mpi;

import java.util.List;
import org.backplane.memory.Span;
import org.osgi.annotation.versioning.ProviderType;

/**
 * The {@link Operations} of a communicator that has a topology.
 *
 * @param <R> what stands for the operation
 */
@ProviderType
public interface NeighbourOperations<R extends Request> extends GroupOperations<R> {
    /** See {@link NeighbourCollectives#neighbourAllGather(Span, Span)}. */
    <T> R neighbourAllGather(Span<T> send, Span<T> receive);

    /** See {@link NeighbourCollectives#neighbourAllGather(Span, Span, Blocks)}. */
    <T> R neighbourAllGather(Span<T> send, Span<T> receive, Blocks blocks);

    /** See {@link NeighbourCollectives#neighbourAllToAll(Span, Span)}. */
    <T> R neighbourAllToAll(Span<T> send, Span<T> receive);

    /** See {@link NeighbourCollectives#neighbourAllToAll(Span, Blocks, Span, Blocks)}. */
    <T> R neighbourAllToAll(Span<T> send, Blocks sendBlocks, Span<T> receive, Blocks receiveBlocks);

    /** See {@link NeighbourCollectives#neighbourAllToAll(List, List)}. */
    R neighbourAllToAll(List<? extends Span<?>> send, List<? extends Span<?>> receive);
}
