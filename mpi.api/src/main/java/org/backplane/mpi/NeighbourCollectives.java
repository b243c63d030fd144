package org.backplane.mpi;

import java.util.List;
import org.backplane.memory.Span;
import org.osgi.annotation.versioning.ProviderType;

/**
 * The collective calls in which each rank exchanges data only with its neighbours (section 7.6).
 *
 * <p>There is a block for each neighbour, in the topology's order. On a {@link Cartesian} grid each axis has two: the
 * rank behind and then the rank ahead. What is sent ahead arrives from behind, also where both are one rank, and a
 * block beyond a bounded axis is neither sent nor changed. Without {@link Blocks}, every block on every rank has the
 * same count: that which {@code send} gives, or on a rank that has nobody to divide it among, {@code receive}. A
 * {@link Graph} must have each edge in both directions.
 */
@ProviderType
public interface NeighbourCollectives {
    /** Gives every destination all of {@code send}, and collects what every source gives in {@code receive}. */
    <T> void neighbourAllGather(Span<T> send, Span<T> receive);

    /** Gives every destination all of {@code send}, and takes what every source gives into its block. */
    <T> void neighbourAllGather(Span<T> send, Span<T> receive, Blocks blocks);

    /** Divides {@code send} among the destinations, and collects the part from each source in {@code receive}. */
    <T> void neighbourAllToAll(Span<T> send, Span<T> receive);

    /** Gives every destination its block of {@code send}, and takes what every source gives into its block. */
    <T> void neighbourAllToAll(Span<T> send, Blocks sendBlocks, Span<T> receive, Blocks receiveBlocks);

    /** Gives every destination its own span, and takes what every source gives into its own: the {@code w} form. */
    void neighbourAllToAll(List<? extends Span<?>> send, List<? extends Span<?>> receive);
}
